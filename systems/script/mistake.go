package script

import (
	"fmt"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/rules/units"
	"github.com/sortie-engine/sortie/systems/script/internal/flow"
)

func mistake(format string, args ...any) Step { return Step{flow.Mistake(located(format, args...))} }

// located returns an error that begins with the line of game code that is running.
func located(format string, args ...any) error {
	var calls [64]uintptr
	frames := runtime.CallersFrames(calls[:runtime.Callers(1, calls[:])])
	for {
		frame, more := frames.Next()
		if !more || !strings.Contains(frame.Function, "/sortie/systems/script.") {
			return fmt.Errorf("in its script, at %s:%d: %w", filepath.Base(frame.File), frame.Line, fmt.Errorf(format, args...))
		}
	}
}

// A measure is the most of a unit that a script may name.
type measure[T ~int64] struct {
	most  T
	limit string
}

var (
	durations = measure[fixed.Duration]{86_400 * fixed.Second, "a day"}
	speeds    = measure[fixed.Speed]{100_000 * fixed.PixelPerSecond, "100,000 px/s"}
	angles    = measure[fixed.Angle]{100 * fixed.Turn, "100 turns"}
	lengths   = measure[fixed.Length]{100_000 * fixed.Pixel, "100,000 px"}
	ratios    = measure[fixed.Ratio]{1000 * fixed.One, "1,000 times"}
)

func (m measure[T]) check(what string, x T) error {
	if x > m.most || x < -m.most {
		return located("%s is given more than %s", what, m.limit)
	}
	if err := units.Check("a number in "+what, x); err != nil {
		return located("%w", err)
	}
	return nil
}

func checkTime(what string, d fixed.Duration) error {
	if d < 0 {
		return located("%s is given a time below 0", what)
	}
	return durations.check(what, d)
}

func checkPoint(what string, v fixed.Vec) error {
	if err := lengths.check(what, v.X); err != nil {
		return err
	}
	return lengths.check(what, v.Y)
}

// maxCount is the most bullets in a volley, and members of a formation.
const maxCount = 10_000

func checkCount(what string, n int) error {
	if n < 1 || n > maxCount {
		return located("%s is given a count of %d, which must be 1 to %d", what, n, maxCount)
	}
	return nil
}
