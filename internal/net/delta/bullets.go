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
	trajectories pool[publishedTrajectory]
	turns        ring[turn]
	before       uint32 // the tick of the publication before this one
	dirty        []dirtyBullet
	order        []uint64
	shots        []shot
	shotExtras   seen.Extras
}

type publishedTrajectory struct {
	trajectory        // as of its last change, or of the last checksum
	turn       uint32 // the number of its last turn
	paidAt     int64  // by the publisher's clock
}

// A turn is a trajectory's birth, or a change of its course.
type turn struct {
	trajectory
	position uint32 // in the log
	// The number of the turn before, and its position, unless this is a birth.
	previous, previousPosition uint32
}

// A dirtyBullet is a bullet that was found to be new or changed.
type dirtyBullet struct {
	trajectory
	flown       fixed.Vec // since age 0
	slot        int
	fingerprint uint64
}

// putFresh takes a bullet whose course began in a tick between two publications.
// Seen any later, it might be on its next course, from a place of its own.
func (p *Publisher) putFresh(e *seen.Entity) {
	if e.Course == nil || !fitsFloat(e.Course) {
		return
	}
	p.watch.Grow(e.Slot)
	if e.Slot < len(p.slots) {
		if s := &p.slots[e.Slot]; s.ID == e.ID && s.trajectory == 0 {
			return
		}
	}
	if mark := &p.watch.Marks[e.Slot]; mark.Print != e.Print {
		mark.Print = e.Print
		p.putCourse(e, p.tick+uint32(p.watch.Tick-p.clock))
	}
}

// renew restates a trajectory from where it has got to, so that nobody has far to step it.
func (p *Publisher) renew(slot int, pos fixed.Vec) {
	f := p.trajectories.at(p.slots[slot].trajectory)
	if f == nil {
		return
	}
	f.moveTo(p.tick, pos)
	if f.trajectory[colAge] >= maxCourseAge || max(pos.X, -pos.X, pos.Y, -pos.Y) > maxTrajectoryReach {
		p.watch.Marks[slot].Print = 0 // the next scan makes it a line
	}
}

// putBullet takes a missile that a scan reports, unless it is to be a line.
func (p *Publisher) putBullet(s *published, e *seen.Entity) bool {
	f := p.trajectories.at(s.trajectory)
	switch {
	case e.Course != nil && !fitsFloat(e.Course):
		return false
	case e.Course == nil && s.ID == 0:
		p.addShot(e)
	case e.Course == nil:
		return false
	case f != nil && f.paidAt > p.clock+maxDebt, f == nil && s.ID != 0 && s.fingerprint != e.Print:
		s.fingerprint, s.steadySince = e.Print, p.tick
		return false
	case f == nil && s.ID != 0 && p.tick-s.steadySince < steadyTicks:
		return false
	default:
		p.putCourse(e, p.tick)
	}
	return true
}

func (p *Publisher) putCourse(e *seen.Entity, tick uint32) {
	s := p.markDirty(e, tick)
	s.setCourse(e.Course)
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
	if len(p.dirty) == 0 {
		return
	}
	p.order = p.order[:0]
	for i := range p.dirty {
		p.order = append(p.order, uint64(i))
	}
	slices.SortFunc(p.order, func(i, j uint64) int {
		a, b := &p.dirty[i], &p.dirty[j]
		return cmp.Or(int(int32(a.tick()-b.tick())), int(int32(a.id()-b.id())))
	})
	for _, i := range p.order {
		p.publishBullet(&p.dirty[i])
	}
	p.dirty = p.dirty[:0]
}

func (p *Publisher) publishBullet(now *dirtyBullet) {
	s := p.slot(now.slot, now.id())
	if s.ID == 0 {
		s.ID, s.Kind = now.id(), uint16(now.trajectory[colKind])
		p.count++
	}
	born := s.trajectory == 0
	p.extras.drop(&s.extras)
	f := p.trajectories.take(&s.trajectory)
	p.watch.Marks[now.slot].Print = now.fingerprint

	earliest := p.before // clients may have stepped the trajectory as far as that
	if !born && proto.After(f.tick(), earliest) {
		earliest = f.tick()
	}
	next, restart := now.rewind(earliest)
	t := turn{trajectory: next, position: p.log.head + 1}
	if !born {
		if !restart && next.pace() != f.pace() {
			next = f.repace(&now.trajectory, earliest)
		}
		var differs bool
		t.trajectory, differs = f.changeTo(&next, restart)
		if !differs {
			return
		}
		next[colSerial], t.previous, t.previousPosition = t.trajectory[colSerial], f.turn, s.version
		f.paidAt = max(f.paidAt, p.clock) + changeCost
		if t.pos() != (fixed.Vec{}) {
			f.paidAt += moveCost
		}
	}
	f.trajectory, f.turn = next, p.turns.push(t)
	s.version = p.log.push(entry{s.ID, int32(now.slot)})
	if f.paidAt > p.clock+maxDebt {
		p.watch.Marks[now.slot].Print = 0 // the next scan makes it a line
	}
}

// rewind returns the trajectory as of age 0, if that was no sooner than earliest and
// leads to what was seen. Otherwise it returns what was seen, and false.
func (s *dirtyBullet) rewind(earliest uint32) (trajectory, bool) {
	age := s.trajectory[colAge] / s.trajectory[colPace]
	if s.trajectory[colAge]%s.trajectory[colPace] != 0 || age > min(int64(s.tick()-earliest), maxRewind) {
		return s.trajectory, false
	}
	start := s.trajectory
	start.moveTo(s.tick()-uint32(age), s.pos().Sub(s.flown))
	end := start
	end.advance(s.tick())
	if end != s.trajectory {
		return s.trajectory, false
	}
	return start, true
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
		if !proto.After(n, p.turns.tail) || len(dst)-start > maxTurns || p.tick-p.turns.at(n).tick() > maxTrajectoryAge {
			return dst[:start], false
		}
		t := p.turns.at(n)
		dst = append(dst, n)
		if t.trajectory[colSerial] == 0 || !proto.After(t.previousPosition, base) {
			return dst, true
		}
		n = t.previous
	}
}
