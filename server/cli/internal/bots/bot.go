// Package bots plays load bots against a server, on the public client.
package bots

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/cli/internal/sim"
)

const (
	turnEvery   = 5  // cycles, on average: four turns a second
	buttonEvery = 8  // turns, on average
	answerEvery = 20 // cycles
	// delayBuckets holds input delays by the millisecond. The last takes all longer ones.
	delayBuckets = 2000
)

var headings = [...]wire.Keys{
	wire.Up, wire.Down, wire.Left, wire.Right,
	wire.Up | wire.Left, wire.Up | wire.Right, wire.Down | wire.Left, wire.Down | wire.Right,
}

// A bot keeps SHOOT down and turns at random. With a turn, it may take to
// holding one of the game's buttons until the next. In a game with aim it
// sweeps that round, and so sends as much as a player with a mouse.
type bot struct {
	*client.Client
	crowd   *Crowd
	random  *rand.Rand
	heading int
	button  wire.Keys
	cards   *ecs.Rand
	skill   skill

	mu    sync.Mutex
	last  *client.View
	ticks int64
}

// prepare sets the input for the next cycle.
func (b *bot) prepare() {
	if b.last != nil && b.last.Cycle%answerEvery == 0 {
		for _, q := range b.last.Readings.Offers(b.Player()) {
			_ = b.PrepareChoice(q.Name, sim.Pick(q, b.cards).Title) // if that fails, it is still on offer next time
		}
	}
	if b.crowd.options.Skilled {
		b.fly()
		return
	}
	if b.random.IntN(turnEvery) == 0 {
		b.heading = (b.heading + 1 + b.random.IntN(len(headings)-1)) % len(headings)
		b.button = b.pickButton()
	}
	b.PrepareKeys(headings[b.heading] | b.button | wire.Shoot)
	if b.last != nil && b.last.Catalogue.Controls.Aim {
		b.PrepareAim(3 * fixed.Degree * fixed.Angle(b.last.Tick))
	}
}

func (b *bot) pickButton() wire.Keys {
	if b.last == nil { // only the bot's own goroutine writes it
		return 0
	}
	buttons := b.last.Catalogue.Buttons
	if len(buttons) == 0 || b.random.IntN(buttonEvery) != 0 {
		return 0
	}
	return buttons[b.random.IntN(len(buttons))].Key
}

// run plays until the client ends.
func (b *bot) run() {
	ctx, play := context.Background(), b.follow
	if b.crowd.options.Client.Lockstep && !b.crowd.options.Idle {
		play = b.step
	}
	for {
		err := play(ctx)
		if errors.Is(err, client.ErrServerDead) {
			err = b.WaitResume(ctx)
		}
		if err != nil {
			return
		}
	}
}

func (b *bot) follow(ctx context.Context) error {
	data, err := b.WaitData(ctx)
	switch data := data.(type) {
	case client.ModeChange:
		if (data.Mode == wire.Lobby || data.Mode == wire.GameOver) && !b.crowd.options.Idle {
			b.PrepareReady(true)
			b.Send()
		}
	case *client.View:
		if b.see(data); data.Mode == wire.Playing {
			b.prepare()
			b.Send()
		}
	}
	return err
}

func (b *bot) step(ctx context.Context) error {
	b.prepare()
	start := time.Now()
	view, err := b.Step(ctx)
	if err != nil {
		return err
	}
	if b.last != nil && b.last.Mode == wire.Playing {
		b.crowd.delay(time.Since(start))
	}
	b.see(view)
	for more := true; more; {
		_, more = b.NextData()
	}
	return nil
}

func (b *bot) see(view *client.View) {
	if view.Forced {
		return
	}
	if view.InputDelay > 0 && view.Mode == wire.Playing && b.last != nil && b.last.Match == view.Match {
		b.crowd.delay(view.InputDelay)
	}
	if view.Mode == wire.Playing && (b.last == nil || b.last.Match != view.Match || view.Cycle%20 == 0 || b.last.Mode != view.Mode) {
		b.crowd.note(b.Room(), view.Match)
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.last != nil && b.last.Match == view.Match {
		b.ticks += int64(int32(view.Tick - b.last.Tick))
	}
	b.last = view
}

// A reading is a bot's counters at one moment.
type reading struct {
	client.Stats
	ticks int64
}

func (b *bot) read() reading {
	b.mu.Lock()
	defer b.mu.Unlock()
	return reading{b.Stats(), b.ticks}
}
