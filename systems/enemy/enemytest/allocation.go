package enemytest

import (
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/server/game"
)

// profiling guards runtime.MemProfileRate. The heap profile is used, and not a
// count of all allocations, because it has the stacks: it tells the kind's
// allocations from those of tests that run beside it, and names their lines.
var profiling sync.Mutex

// allocatesNothing repeats a bout in one world. The world's storage soon stops
// growing, so a line that allocates in every round is the kind's.
func (s subject) allocatesNothing() error {
	const rounds = 6
	for _, spare := range []fixed.Duration{3 * fixed.Second, patience / 2} {
		b, err := s.newBout(plan{seed: 1, speed: game.NormalSpeed, count: 3, ships: moving, spare: spare, missiles: someMissiles})
		if err != nil {
			return err
		}
		if err := b.run(nil); err != nil {
			return err
		}
		lines, err := allocations(b)
		for i := 1; i < rounds && len(lines) > 0 && err == nil; i++ {
			var again map[string]int64
			again, err = allocations(b)
			maps.DeleteFunc(lines, func(line string, _ int64) bool { return again[line] == 0 })
		}
		if err != nil {
			return err
		}
		if len(lines) > 0 {
			line := slices.Min(slices.Collect(maps.Keys(lines)))
			return fmt.Errorf("it allocates, %d times in %.0f s of game time:%s", lines[line], b.now.Seconds(), line)
		}
	}
	return nil
}

// allocations runs a bout, and counts its allocations by where they were made.
func allocations(b *bout) (map[string]int64, error) {
	profiling.Lock()
	defer profiling.Unlock()
	before := profile()
	err := runProfiled(b)
	after := profile()
	for line, n := range before {
		after[line] -= n
	}
	maps.DeleteFunc(after, func(_ string, n int64) bool { return n <= 0 })
	return after, err
}

func runProfiled(b *bout) error {
	defer func(rate int) { runtime.MemProfileRate = rate }(runtime.MemProfileRate)
	runtime.MemProfileRate = 1
	return b.run(nil)
}

// profile counts all the allocations so far that were made under runProfiled.
func profile() map[string]int64 {
	runtime.GC() // the profile is as old as the last collection
	var records []runtime.MemProfileRecord
	n, ok := 0, false
	for !ok {
		records = make([]runtime.MemProfileRecord, n+64)
		n, ok = runtime.MemProfile(records, true)
	}
	counts := map[string]int64{}
	for _, r := range records[:n] {
		if line, ok := site(r.Stack()); ok {
			counts[line] += r.AllocObjects
		}
	}
	return counts
}

// site names the innermost calls of a stack, if it passes through runProfiled.
func site(stack []uintptr) (lines string, profiled bool) {
	if !slices.ContainsFunc(stack, func(pc uintptr) bool {
		return strings.HasSuffix(runtime.FuncForPC(pc-1).Name(), "enemytest.runProfiled")
	}) {
		return "", false
	}
	const shown = 4
	frames := runtime.CallersFrames(stack)
	for n, more := 0, true; more && n < shown; {
		var f runtime.Frame
		if f, more = frames.Next(); !strings.HasPrefix(f.Function, "runtime.") {
			lines += fmt.Sprintf("\n\tat %s:%d", f.File, f.Line)
			n++
		}
	}
	return lines, true
}
