package ecs

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"
)

// A Stage is a part of a tick.
type Stage uint8

// The stages, in the order in which they run.
const (
	Input      Stage = iota + 1 // keys have been applied; nothing has moved
	Players                     // ships move and fire
	Missiles                    // whatever flies straight moves
	Enemies                     // each kind of enemy moves and fires
	Waves                       // new enemies arrive
	Collisions                  // hits are judged
	Snapshot                    // the state is made ready to be seen
	Broadcast                   // the last word before the state and events go out
)

// String returns the stage's name.
func (s Stage) String() string {
	if s < Input || s > Broadcast {
		return fmt.Sprintf("stage %d", uint8(s))
	}
	return [...]string{"input", "players", "missiles", "enemies", "waves", "collisions", "snapshot", "broadcast"}[s-Input]
}

// A System is a step of every tick. Spawns, removals and changes of components
// that it asks for take effect when it returns.
type System struct {
	// Name is unique in a world, and follows the rule of CheckName.
	Name  string
	Stage Stage
	// Before and After name systems that this one must precede and follow.
	// Beyond that, the systems of a stage run in the order of their names.
	Before, After []string
	// Run is given the system's own random stream.
	Run func(rng *Rand)

	_ struct{}
}

type system struct {
	System
	rng *Rand
}

// AddSystem adds a system to the tick.
func (w *World) AddSystem(s System) {
	w.mustBeInSetUp("AddSystem")
	switch err := CheckName(s.Name); {
	case err != nil:
		panic(fmt.Errorf("a system: %w", err))
	case w.systemIndex(s.Name) >= 0:
		panic(fmt.Errorf("two systems have the Name %q: rename one", s.Name))
	case s.Stage < Input || s.Stage > Broadcast:
		panic(fmt.Errorf("system %q has no Stage", s.Name))
	case s.Run == nil:
		panic(fmt.Errorf("system %q has no Run", s.Name))
	}
	w.systems = append(w.systems, system{s, w.Rand(s.Name)})
}

func (w *World) systemIndex(name string) int {
	return slices.IndexFunc(w.systems, func(s system) bool { return s.Name == name })
}

// sortSystems repeatedly takes the first system, by stage and name, that waits
// for no other.
func (w *World) sortSystems() error {
	for _, s := range w.systems {
		for _, name := range slices.Concat(s.Before, s.After) {
			if w.systemIndex(name) < 0 {
				return fmt.Errorf("system %q is ordered against %q, and there is no such system; \"sortie systems\" lists them", s.Name, name)
			}
		}
	}
	slices.SortFunc(w.systems, func(a, b system) int {
		return cmp.Or(cmp.Compare(a.Stage, b.Stage), cmp.Compare(a.Name, b.Name))
	})
	for rest := w.systems; len(rest) > 0; rest = rest[1:] {
		var stuck []string
		i := 0
		for ; i < len(rest) && rest[i].Stage == rest[0].Stage && rest[i].waitsFor(rest); i++ {
			stuck = append(stuck, rest[i].Name)
		}
		if i == len(rest) || rest[i].Stage != rest[0].Stage {
			return fmt.Errorf("the Before and After of %s (stage %v) form a cycle, or contradict the order of stages",
				strings.Join(stuck, ", "), rest[0].Stage)
		}
		next := rest[i]
		copy(rest[1:], rest[:i])
		rest[0] = next
	}
	return nil
}

func (s system) waitsFor(others []system) bool {
	return slices.ContainsFunc(others, func(o system) bool {
		return slices.Contains(s.After, o.Name) || slices.Contains(o.Before, s.Name)
	})
}

// Systems returns the systems in the order in which they run.
func (w *World) Systems() []System {
	list := make([]System, len(w.systems))
	for i, s := range w.systems {
		list[i] = s.System
	}
	return list
}

// Step runs one tick: of the given stages only, or of all if none is given.
func (w *World) Step(only ...Stage) {
	w.beginTick()
	for i := range w.systems {
		if len(only) == 0 || slices.Contains(only, w.systems[i].Stage) {
			w.run(i)
		}
	}
	if len(only) > 0 {
		w.markTables()
	}
	w.endTick()
}

// StepTimed runs one whole tick, and tells took how long each system ran by
// the clock now.
func (w *World) StepTimed(now func() time.Duration, took func(system string, d time.Duration)) {
	w.beginTick()
	start := now()
	for i := range w.systems {
		w.run(i)
		end := now()
		took(w.systems[i].Name, end-start)
		start = end
	}
	w.endTick()
}

func (w *World) beginTick() {
	w.flush()
	w.tick++
	w.stepping = true
	busy := w.busyQueues
	w.busyQueues = busy[:0]
	for _, q := range busy {
		if q.expire() {
			w.busyQueues = append(w.busyQueues, q)
		}
	}
}

func (w *World) run(i int) {
	w.setRunning(i + 1)
	s := &w.systems[i]
	s.Run(s.rng)
	if w.pending.any {
		w.apply()
	}
}

func (w *World) endTick() {
	w.stepping = false
	w.setRunning(0)
}

// setRunning is a plain store, though another goroutine may read it. An atomic one
// costs more than an idle system does, and a word is never seen half written.
//
//go:norace
func (w *World) setRunning(n int) { w.running = int32(n) }

// Running returns the name of the system that is running or that panicked, or
// "". It alone may be called from any goroutine.
func (w *World) Running() string {
	if i := atomic.LoadInt32(&w.running); i > 0 {
		return w.systems[i-1].Name
	}
	return ""
}
