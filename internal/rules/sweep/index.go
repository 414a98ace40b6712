package sweep

import (
	"math/bits"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/kernel"
)

// An Index holds the targets of one tick. Each is looked for where it was when
// it was added, and then judged as it stands, since a hook may have moved it.
type Index struct {
	// Still promises that no hook will move a target, which lets a search pass over more of them.
	Still bool

	world    *ecs.World
	entities []ecs.Entity
	solids   []Solid
	areas    []area
	whole    area   // holds all the others
	crowd    *crowd // nil until there are more than a few

	// Of the columns, the index holds only what this volley nears, unless it is nil.
	volley  *Volley
	columns []Column
	rows    []fixed.Rect
}

// few is how many targets are searched with no tree.
const few = 24

// A crowd is what an index keeps of many targets.
type crowd struct {
	tree
	heights     heights
	overlaps    overlapIndex
	hasOverlaps bool // overlaps has been built
	outsets     []box
}

// Reset empties the index. Targets that are not Alive in w are passed over.
func (x *Index) Reset(w *ecs.World) {
	x.world, x.volley, x.columns, x.rows = w, nil, x.columns[:0], x.rows[:0]
	x.entities, x.solids, x.areas = x.entities[:0], x.solids[:0], x.areas[:0]
}

// Empty reports whether no search can find anything.
func (x *Index) Empty() bool { return len(x.areas)+len(x.rows) == 0 }

// Add adds a target, whose components must stay in place until the next Reset.
func (x *Index) Add(e ecs.Entity, s Solid) { x.add(e, s, s.swept()) }

func (x *Index) add(e ecs.Entity, s Solid, a area) {
	x.entities, x.solids, x.areas = append(x.entities, e), append(x.solids, s), append(x.areas, a)
}

// AddNear adds each of a column, but leaves those that are far from a volley
// aside until a search needs them. Only that volley can be met, and it must
// stay as it is until the next Reset.
func (x *Index) AddNear(c *Column, v *Volley) {
	start := len(x.rows)
	x.volley, x.columns, x.rows = v, append(x.columns, *c), resize(x.rows, start+len(c.Bodies))
	rows := x.rows[start:][:len(c.Bodies)]
	for first := 0; first < len(rows); first += kernel.Block {
		some := rows[first:min(first+kernel.Block, len(rows))]
		c.sweep(some, first)
		for near := v.corners.screen(some, v.reach); near != 0; near &= near - 1 {
			i := first + bits.TrailingZeros64(near)
			if a := (area{rows[i].Min, rows[i].Max}); v.nears(a) {
				x.add(c.Entities[i], c.At(i), a)
			}
		}
	}
}

// widen readies the index for a search of an area, which a hook may have taken
// a missile or a ship to.
func (x *Index) widen(to area) {
	if x.volley == nil || x.volley.covers(to) {
		return
	}
	rows := x.rows
	for _, c := range x.columns {
		for i, e := range c.Entities {
			if a := (area{rows[i].Min, rows[i].Max}); x.volley.corners.screen(rows[i:i+1], x.volley.reach) == 0 || !x.volley.nears(a) {
				x.add(e, c.At(i), a)
			}
		}
		rows = rows[len(c.Entities):]
	}
	x.volley = nil
	x.Build()
}

// Build readies the index for searches.
func (x *Index) Build() {
	if len(x.areas) > 0 {
		x.build()
	}
}

func (x *Index) build() {
	x.whole = bounds(x.areas)
	if len(x.areas) <= few {
		return
	}
	if x.crowd == nil {
		x.crowd = new(crowd)
	}
	x.crowd.hasOverlaps = false
	x.crowd.build(x.entities, x.areas, x.whole)
	x.crowd.heights.build(&x.crowd.frame, x.crowd.boxes)
}

// expectHits builds the overlapIndex if so many hits within an area, in one tick, show that targets lie on top of one another.
func (x *Index) expectHits(n int, within area) {
	c := x.crowd
	if len(x.areas) <= few || c.hasOverlaps || n <= max(len(x.areas)/8, overlapHits) {
		return
	}
	boxes := c.boxes
	if x.Still { // then two can meet at the start only where they were
		c.outsets = resize(c.outsets, len(boxes))
		for i, s := range x.solids {
			var f Figure
			s.Into(&f)
			c.outsets[i] = c.frame.box(outset(&f.Body))
		}
		boxes = c.outsets
	}
	c.hasOverlaps = true
	c.overlaps.build(x.entities, x.solids, boxes, c.frame.box(within))
}
