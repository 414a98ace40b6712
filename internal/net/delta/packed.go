package delta

import "github.com/sortie-engine/sortie/ecs/fixed"

// A packed is a trajectory or a change as the publisher stores it, in a sixth of
// the room. It has the columns in which the bullets of a ring differ, and shares
// all the others with its neighbours as a pattern.
type packed struct {
	id, tick     uint32
	heading, age int32
	pos          fixed.Vec
	pattern      int32 // a handle
}

// A pattern is a trajectory with 0 in the columns that a packed has.
type pattern struct {
	trajectory
	users int
}

// patterns holds those that are in use.
type patterns struct {
	pool[pattern]
	// recent has the handles that were given last, which the next bullet most
	// likely shares: of a trajectory, and of a change.
	recent [2]int32
}

// pack returns f in packed form, which must be released.
func (ps *patterns) pack(f *trajectory) packed {
	p := packed{id: f.id(), tick: f.tick(), heading: int32(f[colHeading]), age: int32(f[colAge]), pos: f.pos()}
	(&packed{}).writeTo(f)
	recent := &ps.recent[0]
	if f[colPace] == 0 {
		recent = &ps.recent[1]
	}
	if last := ps.at(*recent); last == nil || last.users == 0 || last.trajectory != *f {
		*recent = 0
		ps.take(recent).trajectory = *f
	}
	p.writeTo(f)
	p.pattern = *recent
	return ps.share(p)
}

// share returns a copy of p, which must be released as well.
func (ps *patterns) share(p packed) packed {
	ps.at(p.pattern).users++
	return p
}

// release gives up p's pattern, if it has one.
func (ps *patterns) release(p *packed) {
	if shared := ps.at(p.pattern); shared != nil {
		if shared.users--; shared.users == 0 {
			ps.drop(&p.pattern)
		}
		p.pattern = 0
	}
}

func (ps *patterns) unpack(p *packed, f *trajectory) {
	*f = ps.at(p.pattern).trajectory
	p.writeTo(f)
}

func (p *packed) writeTo(f *trajectory) {
	f[colID], f[colTick], f[colHeading], f[colAge] = int64(p.id), int64(p.tick), int64(p.heading), int64(p.age)
	f[colX], f[colY] = int64(p.pos.X), int64(p.pos.Y)
}

// follows reports whether p is last plus stride, whose other columns must be 0.
func (p *packed) follows(last *packed, stride *trajectory) bool {
	return p.pattern == last.pattern && p.id-last.id == stride.id() && p.tick-last.tick == stride.tick() &&
		p.pos.Sub(last.pos) == stride.pos() && int64(p.age)-int64(last.age) == stride[colAge] &&
		fixed.Angle(int64(p.heading-last.heading)-stride[colHeading])%fixed.Turn == 0
}

// packedColumns are those that a packed has itself.
const packedColumns = 1<<colID | 1<<colTick | 1<<colHeading | 1<<colAge | 1<<colX | 1<<colY
