package crash

import (
	"runtime"
	"strings"
	"time"
)

// A Goroutine is the first words of a goroutine's stack, which tell it from the others.
type Goroutine string

// Self returns the goroutine that calls it.
func Self() Goroutine {
	var stack [64]byte
	name, _, _ := strings.Cut(string(stack[:runtime.Stack(stack[:], false)]), "[")
	return Goroutine(name)
}

// Where lists the goroutine's innermost calls, without the runtime's. It stops
// the whole program for a moment, so it is only for one that is stuck.
func (g Goroutine) Where() string {
	const mostBytes, looks = 16 << 20, 200
	all := make([]byte, mostBytes)
	calls := g.calls(all)
	// The compiler gives half of an empty loop the line number 1.
	for i := 1; i < looks && strings.Contains(calls+"\n", ".go:1\n"); i++ {
		time.Sleep(time.Millisecond)
		calls = g.calls(all)
	}
	return calls
}

// calls takes one look, with a buffer for the stacks of all goroutines.
func (g Goroutine) calls(all []byte) string {
	const shown = 8
	_, stack, _ := strings.Cut(string(all[:runtime.Stack(all, true)]), "\n\n"+string(g)+"[")
	stack, _, _ = strings.Cut(stack, "\n\n")
	var b strings.Builder
	lines := strings.Split(stack, "\n") // after the first, a function and its place in turn
	for i, n := 2, 0; i < len(lines) && n < shown; i += 2 {
		if !strings.HasPrefix(lines[i-1], "runtime.") {
			place, _, _ := strings.Cut(strings.TrimSpace(lines[i]), " +0x")
			b.WriteString("\n\tat " + place)
			n++
		}
	}
	return b.String()
}
