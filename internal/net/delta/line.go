package delta

import (
	"math"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/internal/net/seen"
	"github.com/sortie-engine/sortie/net/wire"
)

// A line is a published record with its history.
type line struct {
	record
	extras   int32 // a handle
	mover    int32 // a handle, if it is loose; its Pos, Step and Angle then count for nothing
	ship     bool
	trueStep fixed.Vec          // at the last publication
	changed  [fieldCount]uint32 // the position at which each field last changed
	// A bullet that is published as a line has had this fingerprint since that tick.
	steadySince uint32
	fingerprint uint64
}

type publishedExtras struct {
	values  seen.Extras
	changed [len(seen.Extras{})]uint32
}

func (x *publishedExtras) all() *seen.Extras {
	if x == nil {
		return nil
	}
	return &x.values
}

// keepLine takes a plain entity of which the log needs nothing, as is so for most of
// a swarm: its line still holds, or it is loose. It reports false for any other.
func (p *Publisher) keepLine(e *seen.Entity) bool {
	if e.Slot >= len(p.slots) || e.Print != 0 || e.Extras != nil {
		return false
	}
	l := p.lines.at(p.slots[e.Slot].line)
	if l == nil || l.ID != e.ID || l.extras != 0 || l.ship || !l.looksLike(&e.Fields) {
		return false
	}
	if l.mover != 0 {
		if !p.crowd.active || !isSlow(e.Step) {
			return false
		}
		p.crowd.at(l.mover).follow(e)
		return true
	}
	if off := l.at(p.tick).Sub(e.Pos); l.Angle != e.Angle || strays(off.X, false) || strays(off.Y, false) {
		return false
	}
	l.trueStep = e.Step
	return true
}

func (p *Publisher) isShip(kind uint16) bool { return p.catalogue.Kinds[kind].Role == wire.RoleShip }

// putLine publishes e as a straight line, or keeps the one that it has near.
func (p *Publisher) putLine(s *published, e *seen.Entity) {
	var f fields
	l := p.lines.at(s.line)
	switch {
	case l == nil:
		if s.ID == 0 {
			p.occupy(e.Slot, e.ID, e.Kind)
		} else {
			p.patterns.release(&p.trajectories[e.Slot].packed)
		}
		l = p.lines.take(&s.line)
		l.record, l.steadySince, l.fingerprint = record{e.Fields, p.tick}, p.tick, e.Print
		l.Pos = fixed.Vec{X: toGrain(e.Pos.X), Y: toGrain(e.Pos.Y)}
		l.ship, l.trueStep, f = p.isShip(e.Kind), e.Step, 1<<fieldCount-1
		if p.crowd.active && p.crowd.kinds[e.Kind] && e.Print == 0 && p.mayBeLoose(e) { // it will steer as the others do
			p.loosen(l, e)
		}
	case l.mover != 0:
		f = p.followLoose(l, e)
	default:
		if f = l.follow(e, p.tick, p.elapsed); f&fieldsOfMove != 0 && !l.ship {
			if p.crowd.strayed++; p.crowd.active && p.mayBeLoose(e) {
				p.loosen(l, e)
				f |= fieldsOfMove
			}
		}
	}
	l.trueStep = e.Step
	if l.ship {
		centre := e.Pos.Add(p.catalogue.Kinds[e.Kind].Size.Half())
		p.ships = append(p.ships, publishedShip{centre, int32(e.Slot), wire.PlayerID(e.Values[wire.ShipPlayer])})
	}
	if p.crowd.active && e.Extras != nil && e.Extras[seen.ExtraCarrier] != 0 {
		p.crowd.carriers = append(p.crowd.carriers, uint32(e.Extras[seen.ExtraCarrier]))
	}

	// A line that has the true step stays as near as it is for as long as that holds.
	if e.Print == 0 || l.Step == e.Step && e.Course == nil && l.mover == 0 {
		p.watch.Marks[e.Slot].Print = e.Print
	} else {
		p.watch.ReportAgain(e.Slot)
	}

	if e.Extras != nil && l.extras == 0 {
		x := p.extras.take(&l.extras)
		for i := range x.changed {
			x.changed[i] = p.log.tail
		}
	}
	extrasChanged := l.extras != 0 && p.extras.at(l.extras).follow(e.Extras, p.log.head+1)
	if f == 0 && !extrasChanged {
		return
	}
	s.version = p.log.push(entry{e.ID, int32(e.Slot)})
	for ; f != 0; f &= f - 1 {
		l.changed[f.first()] = s.version
	}
}

func (p *Publisher) dropLine(s *published) {
	l := p.lines.at(s.line)
	l.ID = 0
	p.crowd.release(l)
	p.extras.drop(&l.extras)
	p.lines.drop(&s.line)
}

// follow rewrites the extras that differ, at a log position, and says whether any did.
func (x *publishedExtras) follow(values *seen.Extras, position uint32) bool {
	if values == nil {
		values = new(seen.Extras)
	}
	if x.values == *values {
		return false
	}
	for i, v := range values {
		if x.values[i] != v {
			x.values[i], x.changed[i] = v, position
		}
	}
	return true
}

// follow rewrites what has strayed from e, and says what that was.
func (s *line) follow(e *seen.Entity, tick, elapsed uint32) fields {
	var f fields
	off, ship := s.at(tick).Sub(e.Pos), s.ship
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
	// A curving bullet turns all the time, so its angle waits for its next line.
	if f == 0 && e.Course != nil && (e.Extras == nil || e.Extras[seen.ExtraAngle] == 0) && !seen.Straight(e.Course) {
		if lag := int8(e.Angle - s.Angle); -angleSlack <= lag && lag <= angleSlack {
			e.Angle = s.Angle
		}
	}
	return f | s.followLooks(e)
}

// followLooks rewrites the fields besides the line that differ from e's, and says which.
func (s *line) followLooks(e *seen.Entity) fields {
	f := s.differences(&e.Fields)
	if f != 0 {
		s.Health, s.Look, s.Angle, s.Values = e.Health, e.Look, e.Angle, e.Values
	}
	return f
}

const angleSlack = 4 // 256ths of a turn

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
func (s *line) since(base uint32, x *publishedExtras) (f fields, more extraSet) {
	if proto.After(s.changed[fieldKind.first()], base) {
		return s.whole(x)
	}
	for i := fieldCount - 1; i > 0; i-- {
		f = (f | fields((base-s.changed[i])>>31)) << 1
	}
	if x != nil {
		for i, position := range x.changed {
			more |= extraSet((base-position)>>31) << i
		}
	}
	return f &^ maskExact, more
}

// whole returns the fields that make the record from zeros.
func (s *line) whole(x *publishedExtras) (f fields, more extraSet) {
	if x != nil {
		for i, v := range x.values {
			if v != 0 {
				more |= 1 << i
			}
		}
	}
	return fieldKind | fieldX | fieldY | s.differences(&seen.Fields{}), more
}
