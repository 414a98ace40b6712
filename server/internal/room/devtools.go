package room

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/crash"
	"github.com/sortie-engine/sortie/internal/driver"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
)

const (
	slowMotion = 20 // percent
	// recentEvery is the ticks between the saves that a panic goes back to.
	recentEvery = proto.TickRate
)

// devTools is what a room keeps for a developer, under Shared.Develop.
type devTools struct {
	checkpoint []byte    // a saved world
	recent     [2][]byte // the last two saves of this match, the older first
	due        uint32    // the tick of the next
	panicked   string    // the stack, until the match goes on
	announced  proto.Workbench
}

func slow(world *game.World) bool { return world.Speed() < game.MinSpeed }

func setSlow(world *game.World, on bool) {
	if on {
		driver.Of(world.Engine()).SetDelta(fixed.Duration(slowMotion))
	} else if slow(world) {
		world.SetSpeed(game.NormalSpeed)
	}
}

// save leaves slow motion out, which is no speed of the rules.
func save(world *game.World, dst []byte) ([]byte, error) {
	defer setSlow(world, slow(world))
	setSlow(world, false)
	return world.Save(dst)
}

// develop is advance for a developer, for whom a panic does not end the room.
func (r *Room) develop(now time.Time) (next time.Time) {
	tools, world := &r.tools, r.match.world
	if r.modes.ticking() {
		tools.panicked = ""
		if tools.recent[1] == nil || !proto.After(tools.due, world.Tick()) {
			newest, _ := save(world, tools.recent[0][:0]) // without one, a panic ends the room
			tools.recent, tools.due = [2][]byte{tools.recent[1], newest}, world.Tick()+recentEvery
		}
	}
	next = now
	r.rewindOnPanic(now, func() { next = r.advance(now) })
	state := proto.Workbench{Slow: slow(r.match.world), Marked: tools.checkpoint != nil, Problem: cmp.Or(r.shared.Problem(), tools.panicked)}
	if state != tools.announced {
		tools.announced = state
		r.seats.sendAll(&state)
	}
	return next
}

// rewindOnPanic runs f. If that panics, it pauses the match a second or two earlier.
func (r *Room) rewindOnPanic(now time.Time, f func()) {
	defer func() {
		cause := recover()
		if cause == nil {
			return
		}
		tools, report := &r.tools, crash.Describe(r.match.world.Engine(), cause)
		earlier := tools.recent[0]
		if len(earlier) == 0 {
			earlier = tools.recent[1]
		}
		if r.rewind(earlier, now) != nil {
			panic(cause)
		}
		tools.panicked = truncateProblem(fmt.Sprintf("%v\nThe next save goes on from just before.", report))
		if r.shared.Panicked != nil {
			r.shared.Panicked(tools.panicked)
		}
		r.setMode(wire.Paused, now)
	}()
	f()
}

func truncateProblem(text string) string {
	return strings.ToValidUTF8(text[:min(len(text), proto.MaxProblem)], "")
}

// rewind replaces the match with a saved one, for the players who are here now.
func (r *Room) rewind(saved []byte, now time.Time) error {
	last := r.match
	world, err := game.New(last.ruleset.rules, last.world.Options())
	if err == nil {
		_, err = world.Load(saved)
	}
	if err != nil {
		return err
	}
	setSlow(world, slow(last.world))
	for _, endpoint := range world.Endpoints() {
		if id, _ := world.PlayerOf(endpoint); r.seats.name(id) == "" {
			_ = world.RemovePlayer(id) // it is there
		}
	}
	// Clients take time to run backwards only with a new number.
	m := &match{number: last.number + 1, ruleset: last.ruleset, world: world, recording: &recording{}}
	r.seed--
	m.open()
	r.enter(m)
	r.tools.recent = [2][]byte{nil, slices.Clone(saved)}
	r.tools.due = world.Tick() + recentEvery
	if !r.modes.running() {
		r.setMode(wire.Playing, now)
	}
	return nil
}

func (r *Room) useTool(tool proto.Tool) (err error) {
	tools, world, now := &r.tools, r.match.world, time.Now()
	switch {
	case !r.shared.Develop:
		return errors.New("this server has no developer's tools")
	case tool == proto.ToolBack && tools.checkpoint == nil:
		return errors.New("there is no checkpoint yet")
	case tool == proto.ToolBack:
		return r.rewind(tools.checkpoint, now)
	case !r.modes.running():
		return errors.New("no match is running")
	case tool == proto.ToolMark:
		tools.checkpoint, err = save(world, nil)
	case tool == proto.ToolSlow:
		setSlow(world, !slow(world))
	case tool == proto.ToolStep && r.modes.Mode == wire.Playing:
		r.setMode(wire.Paused, now)
	case tool == proto.ToolStep:
		r.rewindOnPanic(now, func() { r.match.step(&r.watchdog) })
	}
	r.out.markDirty()
	return err
}
