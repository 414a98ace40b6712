// Package crash turns a plugin's panic into an error that its author can act on.
package crash

import (
	"fmt"
	"runtime"
	"strings"

	"github.com/sortie-engine/sortie/ecs"
)

// Describe says when and where a world panicked with the value fault. It reads
// the stack, so call it from the deferred function that recovered.
func Describe(w *ecs.World, fault any) error {
	who := "a plugin"
	if name := w.Running(); name != "" {
		who = fmt.Sprintf("the system %q", name)
	}
	return fmt.Errorf("%s panicked in tick %d: %v%s", who, w.Tick(), fault, origin())
}

// origin lists the innermost calls that led to the panic, without the runtime's.
func origin() string {
	const shown = 5
	var calls [64]uintptr
	frames := runtime.CallersFrames(calls[:runtime.Callers(0, calls[:])])
	var b strings.Builder
	for n, below := 0, false; n < shown; {
		frame, more := frames.Next()
		if below && !strings.HasPrefix(frame.Function, "runtime.") {
			fmt.Fprintf(&b, "\n\tat %s:%d", frame.File, frame.Line)
			n++
		}
		below = below || frame.Function == "runtime.gopanic"
		if !more {
			break
		}
	}
	return b.String()
}
