package main

import (
	"math"

	"github.com/sortie-engine/sortie/examples/campaign/looks/studio/paint"
)

// Short names for the shapes, which every line uses.
var (
	disc, oval, box, rod   = paint.Disc, paint.Oval, paint.Box, paint.Rod
	polygon, hull, regular = paint.Polygon, paint.Hull, paint.Regular
	rgb, ramp, chance      = paint.RGB, paint.Ramp, paint.Chance
)

// The materials.
var (
	soot    = rgb(0x14161f)
	iron    = rgb(0x3a4052)
	steel   = rgb(0x767f96)
	chrome  = rgb(0xc3cbdc)
	crimson = rgb(0xb02a3a)
	copper  = rgb(0xb9693c)
	ember   = rgb(0xff7a24)
	amber   = rgb(0xffc24a)
	ice     = rgb(0x4fc3ff)
)

// flame flickers from x, y along the x axis: to the left if its length is negative.
func (f frame) flame(x, y, length, width float64, colour paint.Colour) {
	length *= 0.85 + 0.15*math.Sin(2*math.Pi*f.t+y)
	f.Lamp(hull(0, width/2, length*0.3, width*0.45, length, 0).At(x, y), colour, width*0.42, min(width, 6))
}

// eye is a lamp in a socket, on the middle line.
func (f frame) eye(x, r float64, colour paint.Colour) {
	f.Plate(disc(x, 0, r*1.3+1), soot, r/2)
	f.Lamp(disc(x, 0, r), colour, r*(1.35-0.3*f.beat()), r*1.3+2)
}

// seam scores a line in the plates below.
func (f frame) seam(s paint.Shape) { f.Stain(s, soot) }

// dice returns the rolls of a seeded die, each between two numbers.
func dice(seed int) func(low, high float64) float64 {
	n := 0
	return func(low, high float64) float64 {
		n++
		return low + (high-low)*chance(n, seed)
	}
}
