package room

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/crash"
	"github.com/sortie-engine/sortie/internal/driver"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems"
)

const (
	slowMotion = 20 // percent
	// recentEvery is the ticks between the saves that a panic goes back to.
	recentEvery = proto.TickRate
)

// devTools is what a room keeps for a developer, under Shared.Develop.
type devTools struct {
	checkpoint        []byte // a saved world
	checkpointEnemies int
	recent            [2][]byte // the last two saves of this match, the older first
	due               uint32    // the tick of the next
	panicked          string    // the stack, until the match goes on
	losses            string    // what a new build dropped, until the match goes on
	announced         proto.Workbench
}

func slow(world *game.World) bool { return world.Speed() < game.MinSpeed }

// speedBeforeSlow is a resource of a world in slow motion.
type speedBeforeSlow int

// chosenSpeed returns the speed that the players have set, whether or not slow motion is on.
func chosenSpeed(world *game.World) int {
	if slow(world) {
		return int(*ecs.Resource[speedBeforeSlow](world.Engine()))
	}
	return world.Speed()
}

func setSlow(world *game.World, on bool) {
	chosen := chosenSpeed(world)
	if on {
		*ecs.Resource[speedBeforeSlow](world.Engine()) = speedBeforeSlow(chosen)
		driver.Of(world.Engine()).SetDelta(fixed.Duration(slowMotion))
	} else {
		world.SetSpeed(chosen)
	}
}

// save leaves slow motion out, which is no speed of the rules.
func save(world *game.World, dst []byte) ([]byte, error) {
	defer setSlow(world, slow(world))
	setSlow(world, false)
	return world.Save(dst)
}

// develop is advance for a developer, for whom a panic or an endless loop does not end the room.
func (r *Room) develop(now time.Time) (next time.Time) {
	tools, world := &r.tools, r.match.world
	if r.modes.ticking() {
		tools.panicked, tools.losses = "", ""
		if tools.recent[1] == nil || !proto.After(tools.due, world.Tick()) {
			newest, _ := save(world, tools.recent[0][:0]) // without one, a panic ends the room
			tools.recent, tools.due = [2][]byte{tools.recent[1], newest}, world.Tick()+recentEvery
		}
	}
	next = now
	r.rewindOnPanic(now, func() { next = r.advance(now) })
	problems := slices.DeleteFunc([]string{r.shared.Problem(), tools.panicked, tools.losses}, func(text string) bool { return text == "" })
	state := proto.Workbench{Slow: slow(r.match.world), Marked: tools.checkpoint != nil, Problem: truncateProblem(strings.Join(problems, "\n\n"))}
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
		tools := &r.tools
		report, described := cause.(tickFault)
		if !described {
			report.error = crash.Describe(r.match.world.Engine(), cause)
		}
		earlier := tools.recent[0]
		if len(earlier) == 0 {
			earlier = tools.recent[1]
		}
		if r.rewind(earlier, 0, now) != nil {
			panic(cause)
		}
		r.report(&tools.panicked, fmt.Sprintf("%v\nThe next save goes on from just before.", report), now)
	}()
	f()
}

// report shows a fault of the game, pauses the match, and keeps the text in field until it goes on.
func (r *Room) report(field *string, text string, now time.Time) {
	*field = truncateProblem(text)
	if r.shared.Panicked != nil {
		r.shared.Panicked(*field)
	}
	r.setMode(wire.Paused, now)
}

// pauseForLosses stops a match that had more enemies when it was saved. A new build
// drops those of a kind that was renamed, and without its boss a stage would just be won.
func (r *Room) pauseForLosses(saved int, changes []string, now time.Time) {
	if lost := saved - enemies(r.match.world); lost > 0 && len(changes) > 0 && r.modes.running() {
		r.report(&r.tools.losses, fmt.Sprintf("The new build could not keep %d of the enemies on the field:\n\t%s\nP goes on without them.",
			lost, strings.Join(changes, "\n\t")), now)
	}
}

func enemies(world *game.World) (n int) {
	for _, k := range systems.Of(world.Engine()).Kinds() {
		if k.Role() == wire.RoleEnemy {
			n += k.Count()
		}
	}
	return n
}

func truncateProblem(text string) string {
	return strings.ToValidUTF8(text[:min(len(text), proto.MaxProblem)], "")
}

// rewind replaces the match with a saved one, for the players who are here now.
// savedEnemies is how many it had, if another build may have saved it.
func (r *Room) rewind(saved []byte, savedEnemies int, now time.Time) error {
	last := r.match
	world, err := game.New(last.ruleset.rules, last.world.Options())
	if err != nil {
		return err
	}
	changes, err := world.Load(saved)
	if err != nil {
		return err
	}
	world.SetSpeed(chosenSpeed(last.world))
	setSlow(world, slow(last.world))
	for _, endpoint := range world.Endpoints() {
		if id, _ := world.PlayerOf(endpoint); r.seats.name(id) == "" {
			_ = world.RemovePlayer(id) // it is there
		}
	}
	// Clients take time to run backwards only with a new number.
	m := &match{number: last.number + 1, ruleset: last.ruleset, world: world, recording: last.recording}
	if !r.modes.running() { // the last one has had its result
		m.recording = resumeRecording(nil, recordingName{}, nil, r.Code, r.log)
	}
	r.seed--
	m.open()
	r.enter(m)
	r.tools.recent = [2][]byte{nil, slices.Clone(saved)}
	r.tools.due = world.Tick() + recentEvery
	if !r.modes.running() {
		r.setMode(wire.Playing, now)
	}
	r.pauseForLosses(savedEnemies, changes, now)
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
		return r.rewind(tools.checkpoint, tools.checkpointEnemies, now)
	case !r.modes.running():
		return errors.New("no match is running")
	case tool == proto.ToolMark:
		tools.checkpoint, err = save(world, nil)
		tools.checkpointEnemies = enemies(world)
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
