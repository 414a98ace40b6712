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
	// within holds the missiles that it was built for. The bands are fitted to it.
	within       probe
	least, scale [lanes]int

	order, spare []uint64 // an age, then an index
	byAge        []agedTarget
	words        int      // in a set
	sets         []uint64 // by lane, and then by band
	living       []uint64
	// skip has, for each group of bands in every lane, how many words hold only the dead.
	skip [1 << (lanes * groupBits)]uint16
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
	lanes     = 4
	bands     = 64
	groupBits = 3
	group     = bands >> groupBits
)

func lane(b box, i int) int { return int(b>>(16*i&63)) & 0x7fff }

func (p *overlapIndex) band(b box, l int) int {
	return max(lane(b, l)-p.least[l], 0) * p.scale[l] >> 16
}

func (p *overlapIndex) set(l, band int) []uint64 { return p.sets[(l*bands+band)*p.words:][:p.words] }

func (p *overlapIndex) build(entities []ecs.Entity, solids []Solid, boxes []box, missiles box) {
	p.within = missiles.probe()
	for l := range lanes {
		p.least[l] = lane(missiles, l)
		p.scale[l] = bands << 16 / (max(lane(box(p.within), l)-p.least[l], 0) + 1)
	}
	p.sortByAge(entities, boxes)

	p.byAge, p.words = resize(p.byAge, len(boxes)), (len(boxes)+63)/64
	p.sets, p.living = resize(p.sets, lanes*bands*p.words), resize(p.living, p.words)
	clear(p.sets)
	clear(p.skip[:])
	for rank, item := range p.order {
		target := int(uint32(item))
		p.byAge[rank] = agedTarget{entities[target], boxes[target], target, solids[target].Body}
		if solids[target].Hitbox != nil {
			p.byAge[rank].body = nil
		}
		for l := range lanes {
			p.sets[(l*bands+p.band(boxes[target], l))*p.words+rank/64] |= 1 << (rank % 64)
		}
	}
	for l := range lanes {
		sets := p.sets[l*bands*p.words:][:bands*p.words]
		for i, earlier := range sets[:len(sets)-p.words] {
			sets[i+p.words] |= earlier
		}
	}
	for i := range p.living {
		p.living[i] = ^uint64(0)
	}
}

// sortByAge lists the targets that the missiles may overlap, the oldest first.
func (p *overlapIndex) sortByAge(entities []ecs.Entity, boxes []box) {
	oldest, ages := entities[0], uint32(0)
	for _, e := range entities {
		if e.Compare(oldest) < 0 {
			oldest = e
		}
	}
	p.order = resize(p.order, len(boxes))[:0]
	for i, b := range boxes {
		if age := entities[i].ID() - oldest.ID(); p.within.overlaps(b) != 0 {
			p.order, ages = append(p.order, uint64(age)<<32|uint64(i)), ages|age
		}
	}
	if p.spare = resize(p.spare, len(boxes))[:len(p.order)]; ages < 1<<(2*digitBits) {
		radixSort(p.order, p.spare)
	} else {
		slices.Sort(p.order)
	}
}

// overlapTries is how many targets are tried before a search is left to the tree.
const overlapTries = 64

// oldestAtStart returns the oldest target that f overlaps at the start of the
// tick, which is then the first that it meets. It may give up, and find none.
func (x *Index) oldestAtStart(f *Figure, at probe) Find {
	p := &x.crowd.overlaps
	if p.within.overlaps(box(at)&^guards) == 0 { // a hook has moved it beyond the bands
		return Find{}
	}
	l, t, r, b := p.band(box(at), 0), p.band(box(at), 1), p.band(box(at), 2), p.band(box(at), 3)
	skip := &p.skip[l/group|t/group<<groupBits|r/group<<(2*groupBits)|b/group<<(3*groupBits)]
	w, _ := nextInAll(int(*skip), p.living, p.set(0, l|(group-1)), p.set(1, t|(group-1)), p.set(2, r|(group-1)), p.set(3, b|(group-1)))
	*skip = uint16(w)

	start, tries := before(&f.Body), 0
	touching := start.grown(1) // what it touches and moves into is met at the start too
	left, top, right, bottom := p.set(0, l), p.set(1, t), p.set(2, r), p.set(3, b)
	for ; ; w++ {
		var ranks uint64
		if w, ranks = nextInAll(w, p.living, left, top, right, bottom); ranks == 0 {
			return Find{}
		}
		for ; ranks != 0; ranks &= ranks - 1 {
			t := &p.byAge[w*64+bits.TrailingZeros64(ranks)]
			if tries++; tries > overlapTries {
				return Find{}
			}
			if at.overlaps(t.box) == 0 {
				continue
			}
			switch {
			case !x.world.Alive(t.entity):
				p.living[w] &^= ranks & -ranks
			case t.body != nil && touching.misses(before(t.body)):
			case t.body != nil && f.radius == 0 && !start.misses(before(t.body)):
				return Find{Entity: t.entity, when: moment{0, 1}}
			default:
				if find := x.find(f, t.target); find.Found() && find.when.num == 0 {
					return find
				}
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
	return len(a), 0
}
