package units

import (
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"strings"
)

// A Watch is a world's resource that looks at the arguments of calls, once a test
// has turned it on. A computed number may well pass near zero, so a call is at
// fault only if it never has one of a proper size.
type Watch struct {
	On    bool
	calls []call
}

type call struct {
	what    string
	stack   [3]uintptr
	unit    unit
	largest int64
}

// See notes an argument of the function that calls it.
func See[T ~int64](w *Watch, what string, value T) {
	if w.On && value != 0 {
		w.see(what, reflect.TypeFor[T](), int64(value))
	}
}

func (w *Watch) see(what string, t reflect.Type, n int64) {
	c := call{what: what, unit: units[t], largest: n}
	runtime.Callers(4, c.stack[:]) // past see, See and the function that was called
	i := slices.IndexFunc(w.calls, func(o call) bool { return o.what == what && o.stack == c.stack })
	if i < 0 {
		w.calls = append(w.calls, c)
	} else if old := w.calls[i].largest; max(n, -n) > max(old, -old) {
		w.calls[i] = c
	}
}

// Err describes the first call that lacks a unit, if any does.
func (w *Watch) Err() error {
	for _, c := range w.calls {
		if err := c.unit.check(c.what, c.largest); err != nil {
			return fmt.Errorf("%w%s", err, c.place())
		}
	}
	return nil
}

// place names the line of the call, unless it is the engine's own.
func (c call) place() string {
	frames := runtime.CallersFrames(c.stack[:])
	for more := true; more; {
		var f runtime.Frame
		f, more = frames.Next()
		if !strings.Contains(f.Function, "/systems/enemy.") && f.File != "" {
			return fmt.Sprintf("\n\tat %s:%d", f.File, f.Line)
		}
	}
	return ""
}
