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
