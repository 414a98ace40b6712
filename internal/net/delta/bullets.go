package delta

import (
	"cmp"
	"slices"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/host/seen"
	"github.com/sortie-engine/sortie/internal/net/proto"
)

const (
	// turnRounds is for how many publications births and changes of course are kept
	// as they were made. A client that is further behind is sent flights as they stand.
	turnRounds = 40
	maxTurns   = 8  // changes of one flight that are worth sending in place of the flight
	maxRewind  = 64 // ticks by which a change can be dated back

	// A bullet that changes course more often than every turnHeat ticks, by more
	// than maxHeat in all, is cheaper as a line, until it has been calm for calmTicks.
	turnHeat  = 4
	shoveHeat = 12 // more for one that was moved as well
	maxHeat   = 24
	calmTicks = 30

	maxFlightReach = 999_999 * fixed.Pixel // the most that a source tells
)

// bullets is the part of an edition that publishes flights.
type bullets struct {
	flights    pool[publishedFlight]
	turns      ring[turn]
	before     uint32 // the tick of the publication before this one
	sightings  []sighting
	order      []uint64
	shots      []shot
	shotExtras seen.Extras
}

type publishedFlight struct {
	flight          // as of its last change, or of the last checksum
	turn     uint32 // the number of its last turn
	hotUntil int64  // by the edition's clock
}

// A turn is a flight's birth, or a change of its course.
type turn struct {
	flight
	position uint32 // in the log
	// The number of the turn before, and its position, unless this is a birth.
	previous, previousPosition uint32
}

// A sighting is a bullet that was found to be new or changed.
type sighting struct {
	flight
	flown       fixed.Vec // since age 0
	slot        int
	fingerprint uint64
}

// note takes a bullet whose course began in a tick between two publications.
// Seen any later, it might be on its next course, from a place of its own.
func (p *edition) note(e *seen.Entity) {
	if e.Course == nil || !tame(e.Course) {
		return
	}
	p.watch.Grow(e.Slot)
	if e.Slot < len(p.slots) {
		if s := &p.slots[e.Slot]; s.ID == e.ID && s.flight == 0 {
			return
		}
	}
	if mark := &p.watch.Marks[e.Slot]; mark.Print != e.Print {
		mark.Print = e.Print
		p.observe(e, p.tick+uint32(p.watch.Tick-p.clock))
	}
}

// renew restates a flight from where it has got to, so that nobody has far to step it.
func (p *edition) renew(slot int, pos fixed.Vec) {
	f := p.flights.at(p.slots[slot].flight)
	if f == nil {
		return
	}
	f.moveTo(p.tick, pos)
	if f.flight[colAge] >= maxCourseAge || max(pos.X, -pos.X, pos.Y, -pos.Y) > maxFlightReach {
		p.watch.Marks[slot].Print = 0 // the next scan makes it a line
	}
}

// putBullet takes a missile that a scan reports, unless it is to be a line.
func (p *edition) putBullet(s *published, e *seen.Entity) bool {
	f := p.flights.at(s.flight)
	switch {
	case e.Course != nil && !tame(e.Course):
		return false
	case e.Course == nil && s.ID == 0:
		p.addShot(e)
	case e.Course == nil:
		return false
	case f != nil && f.hotUntil > p.clock+maxHeat, f == nil && s.ID != 0 && s.fingerprint != e.Print:
		s.fingerprint, s.calm = e.Print, p.tick
		return false
	case f == nil && s.ID != 0 && p.tick-s.calm < calmTicks:
		return false
	default:
		p.observe(e, p.tick)
	}
	return true
}

func (p *edition) observe(e *seen.Entity, tick uint32) {
	s := p.newSighting(e, tick)
	s.setCourse(e.Course)
	s.flown, s.flight[colFacing], s.flight[colAngle] = e.Course.Flown(), 1, int64(e.Tilt)
}

// newSighting adds a sighting of e that has yet to be given its course.
func (p *edition) newSighting(e *seen.Entity, tick uint32) *sighting {
	p.sightings = slices.Grow(p.sightings, 1)[:len(p.sightings)+1]
	s := &p.sightings[len(p.sightings)-1]
	s.set(&e.Fields, e.Extras, tick, p.pace)
	s.slot, s.fingerprint, s.flown = e.Slot, e.Print, fixed.Vec{}
	return s
}

// takeSightings publishes the sightings by tick and then by id, which puts the
// bullets of a ring side by side.
func (p *edition) takeSightings() {
	if len(p.sightings) == 0 {
		return
	}
	p.order = p.order[:0]
	for i := range p.sightings {
		p.order = append(p.order, uint64(i))
	}
	slices.SortFunc(p.order, func(i, j uint64) int {
		a, b := &p.sightings[i], &p.sightings[j]
		return cmp.Or(int(int32(a.tick()-b.tick())), int(int32(a.id()-b.id())))
	})
	for _, i := range p.order {
		p.takeSighting(&p.sightings[i])
	}
	p.sightings = p.sightings[:0]
}

func (p *edition) takeSighting(now *sighting) {
	s := p.slot(now.slot, now.id())
	if s.ID == 0 {
		s.ID, s.Kind = now.id(), uint16(now.flight[colKind])
		p.count++
	}
	born := s.flight == 0
	p.extras.drop(&s.extras)
	f := p.flights.take(&s.flight)
	p.watch.Marks[now.slot].Print = now.fingerprint

	earliest := p.before // clients may have stepped the flight as far as that
	if !born && proto.After(f.tick(), earliest) {
		earliest = f.tick()
	}
	next, restart := now.rewind(earliest)
	t := turn{flight: next, position: p.log.head + 1}
	if !born {
		if !restart && next.pace() != f.pace() {
			next = f.repace(&now.flight, earliest)
		}
		var differs bool
		t.flight, differs = f.changeTo(&next, restart)
		if !differs {
			return
		}
		next[colSerial], t.previous, t.previousPosition = t.flight[colSerial], f.turn, s.version
		f.hotUntil = max(f.hotUntil, p.clock) + turnHeat
		if t.pos() != (fixed.Vec{}) {
			f.hotUntil += shoveHeat
		}
	}
	f.flight, f.turn = next, p.turns.push(t)
	s.version = p.log.push(entry{s.ID, int32(now.slot)})
	if f.hotUntil > p.clock+maxHeat {
		p.watch.Marks[now.slot].Print = 0 // the next scan makes it a line
	}
}

// rewind returns the flight as of age 0, if that was no sooner than earliest and
// leads to what was seen. Otherwise it returns what was seen, and false.
func (s *sighting) rewind(earliest uint32) (flight, bool) {
	age := s.flight[colAge] / s.flight[colPace]
	if s.flight[colAge]%s.flight[colPace] != 0 || age > min(int64(s.tick()-earliest), maxRewind) {
		return s.flight, false
	}
	start := s.flight
	start.moveTo(s.tick()-uint32(age), s.pos().Sub(s.flown))
	end := start
	end.advance(s.tick())
	if end != s.flight {
		return s.flight, false
	}
	return start, true
}

// repace returns the flight that is now, as of the tick since if the game's
// speed changed then.
func (f *flight) repace(now *flight, since uint32) flight {
	if now.tick()-since > maxRewind {
		return *now
	}
	start := *f
	start.advance(since)
	start[colPace], start[colSerial] = now[colPace], 0
	end := start
	end.advance(now.tick())
	if end != *now {
		return *now
	}
	return start
}

// history appends the numbers of the turns that a client lacks who was complete
// at base, newest first. It reports false if the flight itself is better sent.
func (p *edition) history(dst []uint32, f *publishedFlight, base uint32) ([]uint32, bool) {
	for n, start := f.turn, len(dst); ; {
		if !proto.After(n, p.turns.tail) || len(dst)-start > maxTurns || p.tick-p.turns.at(n).tick() > maxFlightAge {
			return dst[:start], false
		}
		t := p.turns.at(n)
		dst = append(dst, n)
		if t.flight[colSerial] == 0 || !proto.After(t.previousPosition, base) {
			return dst, true
		}
		n = t.previous
	}
}
