package client

import (
	"fmt"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
)

// actions is the action buffer. A later call replaces an earlier one of its sort.
type actions struct {
	held     wire.Input
	taps     wire.Keys
	requests [requestSorts]proto.Message
}

// The order in which requests are sent.
const (
	requestSkin = iota
	requestSpeed
	requestSay
	requestPause
	requestReady
	requestSorts
)

// PrepareKeys sets the keys to hold from the next send until they are set again.
func (c *Client) PrepareKeys(keys wire.Keys) {
	c.mu.Lock()
	defer c.mu.Unlock()
	prepareHeld(c, &c.actions.held.Keys, keys)
}

// PrepareMove tilts the stick, as wire.StickAt gives it, from the next send until
// it is set again. It counts in a game whose catalogue's Controls are Analog.
func (c *Client) PrepareMove(stick wire.Stick) {
	c.mu.Lock()
	defer c.mu.Unlock()
	prepareHeld(c, &c.actions.held.Move, proto.InRange(wire.Input{Move: stick}).Move)
}

// PrepareAim points the ship, from the next send until it is set again. It counts
// in a game whose catalogue's Controls Aim.
func (c *Client) PrepareAim(direction fixed.Angle) {
	c.mu.Lock()
	defer c.mu.Unlock()
	prepareHeld(c, &c.actions.held.Aim, wire.AimAt(direction))
}

func prepareHeld[T comparable](c *Client, part *T, to T) {
	if *part != to {
		*part = to
		c.input.prepared()
	}
}

// PrepareFire taps Shoot for one tick, which fires if the ship has reloaded.
func (c *Client) PrepareFire() { c.PrepareTap(wire.Shoot) }

// PrepareTap holds keys for one tick, on top of those of PrepareKeys. The
// catalogue lists the game's buttons.
func (c *Client) PrepareTap(keys wire.Keys) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.actions.taps |= keys
}

// PrepareSay says a line to the room: up to 200 characters, none of them a
// control character. The server passes on five at once, then one a second.
// A line said during a break is delivered once, after it.
func (c *Client) PrepareSay(text string) error {
	if err := proto.CheckText(text, proto.MaxSay); err != nil {
		return fmt.Errorf("the text %w", err)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.outbox.full() {
		return fmt.Errorf("%d requests are waiting for the server already; say it again later", maxWaiting)
	}
	c.actions.requests[requestSay] = &proto.Say{Text: text}
	return nil
}

// PrepareSkin picks a skin, from 1 to 6.
func (c *Client) PrepareSkin(skin int) error {
	if err := proto.CheckSkin(skin); err != nil {
		return err
	}
	c.prepare(requestSkin, &proto.Skin{Skin: skin})
	return nil
}

// PrepareReady says whether to start the match, in the lobby or after game over.
func (c *Client) PrepareReady(ready bool) { c.prepare(requestReady, &proto.Ready{On: ready}) }

// PreparePause pauses or restarts the match. Anyone but the host gets a Notice.
func (c *Client) PreparePause(paused bool) { c.prepare(requestPause, &proto.Pause{On: paused}) }

// PrepareSpeed sets the game speed, which the server clamps to 50 to 200
// percent. Anyone but the host gets a Notice.
func (c *Client) PrepareSpeed(percent int) {
	c.prepare(requestSpeed, &proto.Speed{Percent: min(max(percent, 0), 1000)})
}

func (c *Client) prepare(sort int, m proto.Message) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.actions.requests[sort] = m
}

// Send sends the action buffer now, rather than at the next cycle. In a
// lockstep room keys and taps still wait for Step.
func (c *Client) Send() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.sendActions(!c.welcome.Lockstep)
	if c.input.urgent {
		c.sendInput(0, false)
	}
}

// sendActions empties the buffer, unless there is no connection to send it on.
// Key changes go with the next input.
func (c *Client) sendActions(withKeys bool) {
	if c.conn == nil {
		c.queueRequest(requestSay)
		return
	}
	c.sendRequests()
	a := &c.actions
	if withKeys {
		tapped := a.held
		tapped.Keys |= a.taps
		c.input.change(tapped)
		c.input.change(a.held)
		a.taps = 0
	}
}
