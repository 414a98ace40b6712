package sweep

import (
	"math/bits"
	"slices"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
)

// An overlapIndex finds the oldest of the many targets that a missile starts the tick
// inside, which a tree ordered by place does badly. It cuts each lane of a box
// into bands, and holds for each band a set of the targets that reach it, as
// bits in order of age. The targets that may overlap a probe are in four sets.
type overlapIndex struct {
	order  []uint64 // an age, then an index
	byAge  []agedTarget
	words  int      // in a set
	sets   []uint64 // by lane, and then by band
	living []uint64
	least  box // of each lane
	shifts [lanes]uint
}

// agedTarget is what a search reads of a target, kept together in order of age.
type agedTarget struct {
	entity ecs.Entity
	box    box
	target int
	body   *components.Body // nil if it has a hitbox
}

// overlapHits is the fewest hits in a tick that pay for building an overlapIndex.
const overlapHits = 64

const (
	lanes = 4
	bands = 64
)

func lane(b box, i int) int { return int(b>>(16*i&63)) & 0x7fff }

func (p *overlapIndex) build(entities []ecs.Entity, solids []Solid, boxes []box) {
	p.order, p.byAge, p.least = resize(p.order, len(boxes)), resize(p.byAge, len(boxes)), nothing
	var spread box
	for i, b := range boxes {
		p.order[i], p.least = uint64(entities[i].ID()-entities[0].ID()+1<<31)<<32|uint64(i), p.least.union(b)
	}
	for _, b := range boxes {
		spread |= b - p.least
	}
	for l := range lanes {
		p.shifts[l] = uint(bits.Len(uint(lane(spread, l) / bands)))
	}
	slices.Sort(p.order)

	p.words = (len(boxes) + 63) / 64
	p.sets, p.living = resize(p.sets, lanes*bands*p.words), resize(p.living, p.words)
	clear(p.sets)
	for rank, item := range p.order {
		target := int(uint32(item))
		p.byAge[rank] = agedTarget{entities[target], boxes[target], target, solids[target].Body}
		if solids[target].Hitbox != nil {
			p.byAge[rank].body = nil
		}
		for l := range lanes {
			p.set(boxes[target], l)[rank/64] |= 1 << (rank % 64)
		}
	}
	for sets := range slices.Chunk(p.sets, bands*p.words) {
		for i, earlier := range sets[:len(sets)-p.words] {
			sets[i+p.words] |= earlier
		}
	}
	for i := range p.living {
		p.living[i] = ^uint64(0)
	}
}

// set returns the targets whose lane l may be no more than that of b.
func (p *overlapIndex) set(b box, l int) []uint64 {
	band := min(max(lane(b, l)-lane(p.least, l), 0)>>(p.shifts[l]&15), bands-1)
	return p.sets[(l*bands+band)*p.words:][:p.words]
}

// overlapTries is how many targets are tried before a search is left to the tree.
const overlapTries = 32

// oldestAtStart returns the oldest target that f overlaps at the start of the
// tick, which is then the first that it meets. It may give up, and find none.
func (x *Index) oldestAtStart(f *Figure, at probe) Find {
	p, start, tries := &x.crowd.overlaps, before(&f.Body).grown(1), 0
	left, top, right, bottom := p.set(box(at), 0), p.set(box(at), 1), p.set(box(at), 2), p.set(box(at), 3)
	for w := 0; ; w++ {
		var ranks uint64
		w, ranks = nextInAll(w, p.living, left, top, right, bottom)
		if ranks == 0 {
			return Find{}
		}
		for ; ranks != 0; ranks &= ranks - 1 {
			t := &p.byAge[w*64+bits.TrailingZeros64(ranks)]
			if !x.world.Alive(t.entity) {
				p.living[w] &^= ranks & -ranks
				continue
			}
			if at.overlaps(t.box) != 0 && (t.body == nil || !start.misses(before(t.body))) {
				if find := x.find(f, t.target); find.Found() && find.when.num == 0 {
					return find
				}
			}
			tries++
			if tries == overlapTries {
				return Find{}
			}
		}
	}
}

// nextInAll returns the first word, from w on, in which five sets share any bits, and those bits.
//
//go:noinline
func nextInAll(w int, a, b, c, d, e []uint64) (int, uint64) {
	b, c, d, e = b[:len(a)], c[:len(a)], d[:len(a)], e[:len(a)]
	for i := uint(w); i < uint(len(a)); i++ {
		if shared := a[i] & b[i] & c[i] & d[i] & e[i]; shared != 0 {
			return int(i), shared
		}
	}
	return 0, 0
}
