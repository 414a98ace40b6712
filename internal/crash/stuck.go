package crash

import (
	"runtime"
	"strings"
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
	const shown, mostBytes = 8, 16 << 20
	all := make([]byte, mostBytes)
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
