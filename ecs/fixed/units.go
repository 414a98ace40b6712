// Package fixed holds the exact units of the simulation. Everything is an
// integer, so the same seed and inputs give the same bits on every CPU.
//
// The units are chosen so that length = speed × time with no rounding, and
// they read in the manner of time.Duration: 80*Pixel, 300*Millisecond.
package fixed

// A Duration is a span of game time, counted in 1/6000 s.
type Duration int64

// Common durations.
const (
	Millisecond Duration = 6
	Second               = 1000 * Millisecond
)

// A Speed is counted in 1/100 px/s.
type Speed int64

// PixelPerSecond is the speed of one pixel a second.
const PixelPerSecond Speed = 100

// A Length is counted in 1/600,000 px.
type Length int64

// Pixel is the length of one pixel.
const Pixel Length = 600_000

// Over returns the exact distance covered at speed s in time d.
func (s Speed) Over(d Duration) Length { return Length(int64(s) * int64(d)) }

// Pixels returns l in pixels. Floats are for showing, never for simulating.
func (l Length) Pixels() float64 { return float64(l) / float64(Pixel) }

// Seconds returns d in seconds. Floats are for showing, never for simulating.
func (d Duration) Seconds() float64 { return float64(d) / float64(Second) }

// Cooldown treats d as the time left until an action is ready, and runs it down
// by delta. If the action is ready and wanted, it reports true and starts the
// interval again. The remainder carries over, so that repeats keep their rate
// exactly; time spent ready but unwanted does not. It is true at most once in a
// tick: for a shorter interval there is Repeat.
func (d *Duration) Cooldown(delta, interval Duration, wanted bool) bool {
	if *d > 0 {
		if *d -= delta; *d > 0 {
			return false
		}
	}
	if !wanted {
		*d = 0
		return false
	}
	*d = max(*d+interval, 0)
	return true
}

// Repeat is Cooldown for an interval that may be shorter than a tick: it returns
// how many repeats fall within this one. An interval of 0 is once a tick.
func (d *Duration) Repeat(delta, interval Duration, wanted bool) int {
	if interval <= 0 || interval >= delta {
		if d.Cooldown(delta, interval, wanted) {
			return 1
		}
		return 0
	}
	*d = max(*d-delta, 0)
	if !wanted || *d >= delta {
		return 0
	}
	n := (delta - *d + interval - 1) / interval
	*d += n * interval
	return int(n)
}

// A Ratio is a fraction, counted in millionths.
type Ratio int64

// Common ratios.
const (
	Percent Ratio = 10_000
	One           = 100 * Percent
)

// Scale returns x × r, rounded towards zero, so that left and right are
// treated alike. It is exact while the result is within a million pixels.
func Scale[T ~int | ~int64](x T, r Ratio) T { return T(int64(x) * int64(r) / int64(One)) }

// Approach returns from moved towards to by at most step, with no overshoot.
func Approach[T ~int | ~int64](from, to, step T) T {
	return from + min(max(to-from, -step), step)
}
