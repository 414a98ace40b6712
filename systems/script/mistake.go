package script

import (
	"fmt"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/systems/script/internal/flow"
)

func mistake(format string, args ...any) Step { return Step{flow.Mistake(located(format, args...))} }

// located returns an error that begins with the line of game code that is running.
func located(format string, args ...any) error {
	var calls [16]uintptr
	frames := runtime.CallersFrames(calls[:runtime.Callers(1, calls[:])])
	for {
		frame, more := frames.Next()
		if !more || !strings.Contains(frame.Function, "/sortie/systems/script.") {
			return fmt.Errorf("in its script, at %s:%d: %w", filepath.Base(frame.File), frame.Line, fmt.Errorf(format, args...))
		}
	}
}

// A measure is the range of a unit in a script. Below least, the unit is missing.
type measure[T ~int64] struct {
	least, most   T
	limit, sample string
}

var (
	durations = measure[fixed.Duration]{5 * fixed.Millisecond, 86_400 * fixed.Second, "a day", "200 * fixed.Millisecond"}
	speeds    = measure[fixed.Speed]{10 * fixed.PixelPerSecond, 100_000 * fixed.PixelPerSecond, "100,000 px/s", "200 * fixed.PixelPerSecond"}
	angles    = measure[fixed.Angle]{fixed.Degree / 100, 100 * fixed.Turn, "100 turns", "30 * fixed.Degree"}
	lengths   = measure[fixed.Length]{fixed.Pixel / 100, 100_000 * fixed.Pixel, "100,000 px", "fixed.Pixels(1500, 540)"}
	ratios    = measure[fixed.Ratio]{fixed.Percent / 50, 1000 * fixed.One, "1,000 times", "65 * fixed.Percent"}
)

func (m measure[T]) check(what string, x T) error {
	switch size := max(x, -x); {
	case size != 0 && size < m.least:
		return located("%s is given %d, which is tiny: it needs a unit, as in %s", what, int64(x), m.sample)
	case size > m.most || size < 0:
		return located("%s is given more than %s", what, m.limit)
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
