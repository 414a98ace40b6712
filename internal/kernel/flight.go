// Package kernel holds the loops that run over every bullet or enemy in every tick. Each
// has a plain form in Go and, for amd64, one in AVX2 that gives the same bits.
// The program in gen writes the assembly.
package kernel

//go:generate go -C gen run . -pkg kernel -out ../kernel_amd64.s

import (
	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
)

// A Life is how long a bullet has to fly.
type Life struct {
	_ struct{} `save:"bullet.life"`

	Left fixed.Duration
	Born uint32 // the tick in which it was fired, and does not yet move
}

// Bullets are the columns of some bullets, all of one length.
type Bullets struct {
	Bodies  []components.Body
	Courses []wire.Course
	Lives   []Life
}

// A Flight is what all bullets share in a tick.
type Flight struct {
	Delta fixed.Duration
	Tick  uint32
	Field fixed.Vec
	// Targets hold the corner of each that is near something which it may hit: see Bounds.Around.
	Targets []Bounds
}

// Block is the most rows in one call of a kernel that returns a bit for each.
const Block = 64

// Fly moves the bullets from first up to end along their courses. It returns a
// bit for each that needs a closer look: its life is over, its corner is off the
// field, or it is near a target.
//
// dirty has a bit for each whose body or course may have been written since its
// last flight. Of the others, one that flies straight may just repeat its Step.
func (f *Flight) Fly(b *Bullets, first, end int, dirty uint64) (flagged uint64) {
	// The assembly checks no bounds.
	_, _, _ = b.Bodies[first:end], b.Courses[first:end], b.Lives[first:end]
	mustFit(end - first)
	for i := first; i < end; {
		if vectors && end-i >= lanes && uint64(f.Delta) <= maxDelta {
			bits, n := flyVectors(f, b, i, (end-i)&^(lanes-1), dirty>>(i-first))
			flagged, i = flagged|bits<<(i-first), i+n
		}
		// These are the last few, or four of which one is too odd for the vectors.
		stop := min(i+lanes, end)
		if !vectors {
			stop = end
		}
		flagged, i = flagged|f.flyPlainly(b, i, stop)<<(i-first), stop
	}
	return flagged
}

const (
	lanes    = 4
	maxDelta = 1 << 10
)

func (f *Flight) flyPlainly(b *Bullets, first, end int) (flagged uint64) {
	for i := first; i < end; i++ {
		body, life := &b.Bodies[i], &b.Lives[i]
		if life.Born != f.Tick {
			body.Step = b.Courses[i].Advance(f.Delta)
			body.Pos = body.Pos.Add(body.Step)
			life.Left -= f.Delta
		}
		if life.Left <= 0 || f.OffField(body) || f.Near(body) {
			flagged |= 1 << (i - first)
		}
	}
	return flagged
}

// OffField reports whether a body's corner is outside the field.
func (f *Flight) OffField(b *components.Body) bool {
	return uint64(b.Pos.X) >= uint64(f.Field.X) || uint64(b.Pos.Y) >= uint64(f.Field.Y)
}

// Near reports whether a bullet may have met a target in its last step.
func (f *Flight) Near(b *components.Body) bool {
	return len(f.Targets) > 0 && cornerBounds(b).OverlapsAny(f.Targets)
}
