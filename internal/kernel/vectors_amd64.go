package kernel

import (
	"golang.org/x/sys/cpu"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
)

var vectors = cpu.X86.HasAVX2

// sines has the sine of every quarter degree of a turn and a quarter, between
// which fixed.Angle interpolates.
var sines = func() (table [4*(360+90) + 1]int32) {
	for i := range table {
		table[i] = int32((fixed.Angle(i) * fixed.Degree / 4).Sin())
	}
	return table
}()

// flyVectors is flyPlainly for a multiple of four rows. It stops before a group with
// a newborn bullet, or with a number that a float64 would not hold exactly, and
// returns how many bullets it has moved.
func flyVectors(f *Flight, b *Bullets, first, rows int, dirty uint64) (flagged uint64, n int) {
	return flyAVX2(&b.Bodies[first], &b.Courses[first], &b.Lives[first], rows, dirty,
		int64(f.Delta), f.Tick, &f.Field, f.Targets, &sines[0])
}

//go:noescape
func flyAVX2(bodies *components.Body, courses *wire.Course, lives *Life, rows int, dirty uint64,
	delta int64, tick uint32, field *fixed.Vec, targets []Bounds, sines *int32) (flagged uint64, n int)

//go:noescape
func sweepAVX2(dst *fixed.Rect, bodies *components.Body, n int)

//go:noescape
func screenAVX2(areas *fixed.Rect, n int, grow *fixed.Rect, words []uint64, stride int) uint64

//go:noescape
func moveAVX2(bodies *components.Body, motions *components.Motion, n int, delta int64, field *fixed.Vec) uint64

//go:noescape
func extentAVX2(e *Extent, bodies *components.Body, n int)

//go:noescape
func boxesAVX2(dst *Box, bodies *components.Body, n int, grow int64)

//go:noescape
func anyOverlapAVX2(a *Box, na int, b *Box, nb int) bool
