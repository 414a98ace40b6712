package delta

import (
	"slices"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/internal/net/seen"
)

const (
	// turnRounds is for how many publications births and changes of course are kept
	// as they were made. A client that is further behind is sent trajectories as they stand.
	turnRounds = 40
	maxTurns   = 8  // changes of one trajectory that are worth sending in place of the trajectory
	maxRewind  = 64 // ticks by which a change can be dated back

	// A bullet that often changes course is cheaper as a line. Each change costs
	// changeCost ticks, which time pays off. A bullet that owes more than maxDebt
	// is a line until it has kept its course for steadyTicks.
	changeCost  = 4
	moveCost    = 12 // more for one that was moved as well
	maxDebt     = 24
	steadyTicks = 30

	maxTrajectoryReach = 999_999 * fixed.Pixel // the most that a source tells
)

// bullets is the part of a Publisher that publishes trajectories.
type bullets struct {
	trajectories      []publishedTrajectory // by slot
	patterns          patterns
	turns             ring[turn]
	before            uint32 // the tick of the publication before this one
	dirty             []dirtyBullet
	order, spareOrder []uint64
	shots             []shot
	shotExtras        seen.Extras
	targets           *targets // nil until a bullet homes
}

type publishedTrajectory struct {
	packed        // as of its last change, or of the last checksum
	turn   uint32 // the number of its last turn
	paidAt int64  // by the publisher's clock
}

// A turn is a trajectory's birth, or a change of its course.
type turn struct {
	packed
	position uint32 // in the log
	// The number of the turn before, and its position, unless this is a birth.
	previous, previousPosition uint32
	birth                      bool
	// foreseen says that it is a homing bullet's look, which a client can take itself.
	foreseen bool
}

// A dirtyBullet is a bullet that was found to be new or changed.
type dirtyBullet struct {
	trajectory
	flown       fixed.Vec // since age 0
	slot        int
	fingerprint uint64
}

// putFresh takes bullets whose course began in a tick between two publications.
// Seen any later, one might be on its next course, from a place of its own.
func (p *Publisher) putFresh(batch []seen.Entity) {
	for i := range batch {
		e := &batch[i]
		isLine := e.Slot < len(p.slots) && p.slots[e.Slot].ID == e.ID && p.slots[e.Slot].line != 0
		if isLine || e.Course == nil || !fitsFloat(e.Course) {
			p.watch.ReportAgain(e.Slot)
			continue
		}
		p.watch.Mark(e.Slot).Print = e.Print
		p.putCourse(e, p.tick+uint32(p.watch.Tick-p.clock))
	}
}

// renew restates a trajectory from where it has got to.
func (p *Publisher) renew(slot int, _ uint16, pos fixed.Vec) {
	if slot >= len(p.trajectories) || p.trajectories[slot].pattern == 0 {
		return
	}
	f := &p.trajectories[slot]
	f.age += int32(p.tick-f.tick) * int32(p.pace)
	f.tick, f.pos = p.tick, pos
	if f.age >= maxCourseAge || max(pos.X, -pos.X, pos.Y, -pos.Y) > maxTrajectoryReach {
		p.watch.ReportAgain(slot) // the next scan makes it a line
	}
}

// putBullet takes a missile that a scan reports, unless it is to be a line.
func (p *Publisher) putBullet(s *published, e *seen.Entity) bool {
	switch l := p.lines.at(s.line); {
	case e.Course != nil && !fitsFloat(e.Course):
		return false
	case e.Course == nil && s.ID == 0:
		p.addShot(e)
	case e.Course == nil:
		return false
	case l == nil && s.ID != 0 && p.trajectories[e.Slot].paidAt > p.clock+maxDebt:
		return false
	case l != nil && l.fingerprint != e.Print:
		l.fingerprint, l.steadySince = e.Print, p.tick
		return false
	case l != nil && p.tick-l.steadySince < steadyTicks:
		return false
	default:
		p.putCourse(e, p.tick)
	}
	return true
}

func (p *Publisher) putCourse(e *seen.Entity, tick uint32) {
	s := p.markDirty(e, tick)
	s.setCourse(e.Course)
	if e.Course.TurnFor == seen.HomingInterval && e.Values[seen.ValueHoming] != 0 {
		p.noteTargets(tick)
	}
	s.flown, s.trajectory[colFacing], s.trajectory[colAngle] = e.Course.Flown(), 1, int64(e.Tilt)
}

// markDirty adds a dirty bullet for e that has yet to be given its course.
func (p *Publisher) markDirty(e *seen.Entity, tick uint32) *dirtyBullet {
	p.dirty = slices.Grow(p.dirty, 1)[:len(p.dirty)+1]
	s := &p.dirty[len(p.dirty)-1]
	s.set(&e.Fields, e.Extras, tick, p.pace)
	s.slot, s.fingerprint, s.flown = e.Slot, e.Print, fixed.Vec{}
	return s
}

// publishDirty publishes the dirty bullets by tick and then by id, which puts the
// bullets of a ring side by side.
func (p *Publisher) publishDirty() {
	for rest := p.dirty; len(rest) > 0; rest = rest[len(p.order):] { // they were found tick by tick
		p.order = p.order[:0]
		for i := 0; i < len(rest) && rest[i].tick() == rest[0].tick(); i++ {
			p.order = append(p.order, uint64(rest[i].id()-rest[0].id()+1<<31)<<32|uint64(i))
		}
		p.order, p.spareOrder = sortByID(p.order, p.spareOrder)
		for _, key := range p.order {
			p.publishBullet(&rest[uint32(key)])
		}
	}
	p.dirty = p.dirty[:0]
}

func (p *Publisher) publishBullet(now *dirtyBullet) {
	s := p.slot(now.slot, now.id())
	born := s.ID == 0 || s.line != 0
	if s.ID == 0 {
		p.occupy(now.slot, now.id(), uint16(now.trajectory[colKind]))
	} else if s.line != 0 {
		p.dropLine(s)
	}
	for now.slot >= len(p.trajectories) {
		p.trajectories = append(p.trajectories, publishedTrajectory{})
	}
	f := &p.trajectories[now.slot]
	p.watch.Marks[now.slot].Print = now.fingerprint

	t := turn{position: p.log.head + 1, birth: born}
	if born {
		now.rewind(p.before) // clients may have stepped as far as that
		*f = publishedTrajectory{packed: p.patterns.pack(&now.trajectory)}
		t.packed = p.patterns.share(f.packed)
	} else {
		t.previous, t.previousPosition = f.turn, s.version
		if !p.changeCourse(f, now, &t) {
			return
		}
	}
	f.turn, s.version = p.turns.push(t), p.log.push(entry{s.ID, int32(now.slot)})
	if f.paidAt > p.clock+maxDebt {
		p.watch.ReportAgain(now.slot) // the next scan makes it a line
	}
}

// changeCourse brings f up to now, and puts that change in t, unless there is none.
func (p *Publisher) changeCourse(f *publishedTrajectory, now *dirtyBullet, t *turn) bool {
	var old trajectory
	p.patterns.unpack(&f.packed, &old)
	earliest := p.before // clients may have stepped the trajectory as far as that
	if proto.After(old.tick(), earliest) {
		earliest = old.tick()
	}
	next, restart := &now.trajectory, now.rewind(earliest)
	if !restart && next.pace() != old.pace() {
		*next = old.repace(next, earliest)
	}
	change, differs := old.changeTo(next, restart)
	if !differs {
		return false
	}
	next[colSerial] = change[colSerial]
	t.foreseen = old.look(p.tick, &p.catalogue.Kinds[old[colKind]], p.targets) && old == *next
	if !t.foreseen {
		f.paidAt = max(f.paidAt, p.clock) + changeCost
	}
	if change.pos() != (fixed.Vec{}) {
		f.paidAt += moveCost
	}
	p.patterns.release(&f.packed)
	f.packed, t.packed = p.patterns.pack(next), p.patterns.pack(&change)
	return true
}

// rewind restates the trajectory as of age 0, if that was no sooner than earliest
// and leads to what was seen, and reports whether it has.
func (s *dirtyBullet) rewind(earliest uint32) bool {
	if s.trajectory[colAge] == 0 {
		return s.flown == fixed.Vec{}
	}
	age := s.trajectory[colAge] / s.trajectory[colPace]
	if s.trajectory[colAge]%s.trajectory[colPace] != 0 || age > min(int64(s.tick()-earliest), maxRewind) {
		return false
	}
	start := s.trajectory
	start.moveTo(s.tick()-uint32(age), s.pos().Sub(s.flown))
	end := start
	end.advance(s.tick())
	if end != s.trajectory {
		return false
	}
	s.trajectory = start
	return true
}

// repace returns the trajectory that is now, as of the tick since if the game's
// speed changed then.
func (f *trajectory) repace(now *trajectory, since uint32) trajectory {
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
// at base, newest first. It reports false if the trajectory itself is better sent.
func (p *Publisher) history(dst []uint32, f *publishedTrajectory, base uint32) ([]uint32, bool) {
	for n, start := f.turn, len(dst); ; {
		if !proto.After(n, p.turns.tail) || len(dst)-start > maxTurns || p.tick-p.turns.at(n).tick > maxTrajectoryAge {
			return dst[:start], false
		}
		t := p.turns.at(n)
		dst = append(dst, n)
		if t.birth || !proto.After(t.previousPosition, base) {
			return dst, true
		}
		n = t.previous
	}
}
