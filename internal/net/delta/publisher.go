package delta

import (
	"math"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/net/pack"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
)

const (
	logRounds     = 200     // the log reaches back this many publications: 10 s of play
	maxLog        = 1 << 20 // entries, unless one publication alone has more
	checksumEvery = 20      // publications
)

// A Publisher holds one match's published state and its log.
type Publisher struct {
	catalogue *wire.Catalogue
	slots     []published
	log       ring[entry]
	events    ring[wire.Event]
	pending   []wire.Event // since the last publication
	tick      uint32
	elapsed   uint32          // ticks between the last two publications
	round     uint32          // publications so far
	marks     [logRounds]mark // how long the log was before each of the last ones
	checksum  uint32          // valid every checksumEvery rounds

	pieces []*piece // this round's encodings, then spare ones up to its capacity
	delta  proto.Delta
	sorted []entry
	writer *pack.Writer
}

// published is a record with its history. Its ID is 0 in a free slot.
type published struct {
	record
	version  uint32             // the position of its latest log entry
	trueStep fixed.Vec          // at the last publication
	changed  [fieldCount]uint32 // the position at which each field last changed
}

// An entry is one position in the log.
type entry struct {
	id   uint32 // of the entity, or the event's number
	slot int32  // or one of the constants below
}

const (
	entryRemoval = -1 - iota
	entryEvent
	entryEmpty
)

type mark struct{ log, events uint32 }

// NewPublisher starts a match whose log begins after the given position.
func NewPublisher(catalogue *wire.Catalogue, position uint32) *Publisher {
	p := &Publisher{catalogue: catalogue, writer: pack.NewWriter()}
	p.log.tail, p.log.head = position, position
	for i := range p.marks {
		p.marks[i].log = position
	}
	return p
}

// Tick returns the tick of the last publication.
func (p *Publisher) Tick() uint32 { return p.tick }

// AddEvents keeps one tick's events for the next publication.
func (p *Publisher) AddEvents(events []wire.Event) { p.pending = append(p.pending, events...) }

// Touch takes a log position, so that clients can tell the next publication
// from the last when nothing else has changed but the mode.
func (p *Publisher) Touch() {
	p.log.push(entry{slot: entryEmpty})
	p.pieces = p.pieces[:0]
}

// Publish brings the published state up to the truth at a tick. Each entity
// keeps its index in truth while it lives, and ID 0 marks a gap.
func (p *Publisher) Publish(tick uint32, truth []wire.Entity) {
	p.tick, p.elapsed, p.pieces = tick, max(tick-p.tick, 1), p.pieces[:0]
	p.round++
	p.trim()
	for len(p.slots) < len(truth) {
		p.slots = append(p.slots, published{})
	}
	p.checksum = 0
	for i := range p.slots {
		s := &p.slots[i]
		if s.ID != 0 && (i >= len(truth) || truth[i].ID != s.ID) {
			p.log.push(entry{s.ID, entryRemoval})
			s.ID = 0
		}
		if i < len(truth) && truth[i].ID != 0 {
			p.put(i, &truth[i])
			if p.round%checksumEvery == 0 {
				p.checksum += s.hash(tick)
			}
		}
	}
	for _, e := range p.pending {
		p.log.push(entry{p.events.push(e), entryEvent})
	}
	p.pending = p.pending[:0]
}

// trim forgets the oldest publications.
func (p *Publisher) trim() {
	for age := uint32(0); age == 0 || age < logRounds && p.log.len() > maxLog; age++ {
		if m := p.marks[(p.round+age)%logRounds]; proto.After(m.log, p.log.tail) {
			p.log.tail, p.events.tail = m.log, m.events
		}
	}
	p.marks[p.round%logRounds] = mark{p.log.head, p.events.head}
}

func (p *Publisher) put(slot int, e *wire.Entity) {
	s := &p.slots[slot]
	var f fields
	if s.ID == 0 {
		s.record = record{*e, p.tick}
		s.Pos = fixed.Vec{X: toGrain(e.Pos.X), Y: toGrain(e.Pos.Y)}
		f = 1<<fieldCount - 1
	} else {
		f = s.follow(e, p.tick, p.elapsed, p.catalogue.Kinds[e.Kind].Role == wire.RoleShip)
	}
	s.trueStep = e.Step
	if f == 0 {
		return
	}
	s.version = p.log.push(entry{e.ID, int32(slot)})
	for ; f != 0; f &= f - 1 {
		s.changed[f.first()] = s.version
	}
}

// follow rewrites what has strayed from the truth e, and says what that was.
func (s *published) follow(e *wire.Entity, tick, elapsed uint32, ship bool) fields {
	f := s.differences(e)
	if f != 0 {
		s.Health, s.Look, s.Angle, s.Values = e.Health, e.Look, e.Angle, e.Values
	}
	off := s.at(tick).Sub(e.Pos)
	if strays(off.X, ship) || ship && s.Step.X != e.Step.X {
		s.rebase(tick)
		s.Pos.X, s.Step.X = toGrain(e.Pos.X), stepFor(e.Step.X, s.trueStep.X, elapsed, ship)
		f |= fieldX
	}
	if strays(off.Y, ship) || ship && s.Step.Y != e.Step.Y {
		s.rebase(tick)
		s.Pos.Y, s.Step.Y = toGrain(e.Pos.Y), stepFor(e.Step.Y, s.trueStep.Y, elapsed, ship)
		f |= fieldY
	}
	return f
}

// strays holds ships tighter than the rest, so that prediction can start from
// their records.
func strays(off fixed.Length, ship bool) bool {
	if ship {
		return off >= grain || off <= -grain
	}
	return off >= fixed.Pixel || off <= -fixed.Pixel
}

// stepFor picks the step to publish. A steady one is exact, so that it holds
// for good. One that is changing will be replaced soon, and is kept short. On a
// gentle curve it cuts the corner by less than a pixel, which holds about twice
// as long as the tangent does.
func stepFor(now, before fixed.Length, elapsed uint32, ship bool) fixed.Length {
	if ship || now == before {
		return now
	}
	if change := now - before; max(change, -change) < gentle {
		bend := float64(change) / float64(elapsed) // in a tick
		now += fixed.Length(bend/2 + math.Copysign(math.Sqrt(2*math.Abs(bend)*cut), bend))
	}
	return toGrain(now)
}

const (
	gentle = fixed.Pixel / 2             // a greater change of step is taken for a turn, not a curve
	cut    = 0.65 * float64(fixed.Pixel) // how deep inside a curve to aim
)

func toGrain(l fixed.Length) fixed.Length { return round(l, grain) * grain }

// since returns the fields that a client lacks who was complete at base.
func (s *published) since(base uint32) fields {
	if proto.After(s.changed[fieldKind.first()], base) {
		return s.whole()
	}
	var f fields
	for i := 1; i < fieldCount; i++ {
		if proto.After(s.changed[i], base) {
			f |= 1 << i
		}
	}
	return f &^ maskExact
}

// whole returns the fields that make the record from zeros.
func (s *published) whole() fields {
	return fieldKind | fieldX | fieldY | s.differences(&wire.Entity{})
}

// Exact says whether the published position of an entity is exactly pos.
func (p *Publisher) Exact(id uint32, pos fixed.Vec) bool {
	for i := range p.slots { // only ships are asked for, and they are mostly first
		if s := &p.slots[i]; s.ID == id {
			return s.at(p.tick) == pos
		}
	}
	return false
}

// Entities appends the published state to dst.
func (p *Publisher) Entities(dst []wire.Entity) []wire.Entity {
	for i := range p.slots {
		if s := &p.slots[i]; s.ID != 0 {
			dst = append(dst, s.entity(p.tick))
		}
	}
	return dst
}
