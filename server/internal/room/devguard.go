package room

import (
	"fmt"
	"time"

	"github.com/sortie-engine/sortie/internal/crash"
	"github.com/sortie-engine/sortie/server/game"
)

// A developer's tick may take 3 s, which is less than the watchdog allows. The
// time is counted in steps, so that a stop in a debugger counts as only one.
const guardStep, guardSteps = 100 * time.Millisecond, 30

// A tickFault is the report of a tick that panicked or did not return.
type tickFault struct{ error }

// guardTick runs a developer's tick on a goroutine of its own, and panics with a
// tickFault if it fails. Go cannot stop an endless loop, so that keeps its
// goroutine and its world until the next build, and the room goes on with another.
func guardTick(world *game.World, tick func()) {
	number := world.Tick() + 1
	started, ended := make(chan crash.Goroutine, 1), make(chan error, 1)
	go func() {
		returned := false
		defer func() {
			if !returned {
				ended <- crash.Describe(world.Engine(), recover())
			}
		}()
		started <- crash.Self()
		tick()
		returned = true
		ended <- nil
	}()
	timer := time.NewTicker(guardStep)
	defer timer.Stop()
	for range guardSteps {
		select {
		case err := <-ended:
			if err != nil {
				panic(tickFault{err})
			}
			return
		case <-timer.C:
		}
	}
	panic(tickFault{fmt.Errorf("the system %q does not return in tick %d; is there an endless loop?%s", world.Running(), number, (<-started).Where())})
}
