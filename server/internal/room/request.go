package room

import (
	"errors"
	"fmt"
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/server/internal/metrics/stats"
)

// postRequest hands the room a stream message, if it is one that rooms take.
func (c *Client) postRequest(message proto.Message) (known bool) {
	switch message.(type) {
	case *proto.Ready, *proto.Pause, *proto.Speed, *proto.Skin, *proto.Say, *proto.Choose, *proto.Done, *proto.Resync, *proto.Leave, *proto.UseTool:
		c.room.post(func() { c.request(message) })
		return true
	}
	return false
}

// request carries out a stream message, or tells the client why not.
func (c *Client) request(message proto.Message) {
	if !c.current() {
		return
	}
	switch message := message.(type) {
	case *proto.Leave:
		c.session.Release()
		c.room.remove(c.member, nil)
	case *proto.Resync:
		c.member.feed.Ask()
	case *proto.Done, *proto.UseTool:
		c.deny(c.playerRequest(message))
	case *proto.Say:
		c.deny(c.say(message.Text))
		c.receipt()
	default:
		c.deny(c.playerRequest(message))
		c.receipt()
	}
}

// deny tells the client why a request failed, if it did.
func (c *Client) deny(err error) {
	if err != nil {
		c.room.shared.Metrics.Drop(stats.DropDenied)
		c.member.send(proto.Marshal(&proto.Notice{Code: proto.NoticeDenied, Text: err.Error()}))
	}
}

// receipt counts a request, so that a client which resumes knows what to repeat.
func (c *Client) receipt() {
	c.member.Taken++
	c.member.send(proto.Marshal(&proto.Taken{Count: c.member.Taken}))
}

func (c *Client) say(text string) error {
	m := c.member
	if err := proto.CheckText(text, proto.MaxSay); err != nil {
		return fmt.Errorf("what you said %w", err)
	}
	if !m.chat.AllowN(c.session.LimitTime(time.Now()), 1) {
		return errors.New("you are talking too fast: the limit is one line a second")
	}
	c.room.seats.sendAll(c.room.chat.add(m.Seat, text))
	return nil
}

func (c *Client) playerRequest(message proto.Message) error {
	r, m := c.room, c.member
	if m.Player == 0 {
		return errors.New("a spectator can only watch and talk")
	}
	switch message := message.(type) {
	case *proto.Done:
		if !r.Lockstep {
			return errors.New("this is not a lockstep room")
		}
		r.onDone(m, message)
		return nil
	case *proto.UseTool:
		return r.useTool(message.Tool)
	case *proto.Choose:
		if err := r.choose(m, message); err != nil {
			return err
		}
	case *proto.Ready:
		m.Ready = message.On && !r.modes.running()
	case *proto.Skin:
		if err := proto.CheckSkin(message.Skin); err != nil {
			return err
		}
		m.Skin = message.Skin
		_ = r.match.world.SetSkin(m.Player, m.Skin) // the player exists and the skin is checked
	case *proto.Speed:
		if host := r.seats.host(); m.Player != host {
			return fmt.Errorf("only the host can set the speed: ask %s", r.seats.name(host))
		}
		r.match.world.SetSpeed(message.Percent)
	case *proto.Pause:
		if host := r.seats.host(); m.Player != host {
			return fmt.Errorf("only the host can pause: ask %s", r.seats.name(host))
		}
		if !r.modes.running() {
			return errors.New("there is no match to pause")
		}
		r.modes.WantPause = message.On
		r.stopWaiting(time.Now())
	}
	r.out.markDirty()
	return nil
}
