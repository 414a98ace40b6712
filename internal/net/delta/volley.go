package delta

// A missile with a Motion has a velocity and no course. When several are born
// together, the publisher works out the headings and the speed that they were
// fired with, and publishes them as trajectories, so that a ring is as cheap either way.

import (
	"math"
	"slices"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/net/seen"
	"github.com/sortie-engine/sortie/net/wire"
)

// minVolley is the fewest missiles of a kind, born in one cycle, that are cheaper as trajectories.
const minVolley = 5

// A shot is a new missile with a Motion.
type shot struct {
	entity   seen.Entity // without its pointers
	velocity fixed.Velocity
	extras   [seen.ExtraAngle + 1]int64
}

func (p *Publisher) addShot(e *seen.Entity) {
	p.shots = append(p.shots, shot{entity: *e, velocity: *e.Velocity})
	s := &p.shots[len(p.shots)-1]
	s.entity.Velocity, s.entity.Extras = nil, nil
	if e.Extras != nil {
		copy(s.extras[:], e.Extras[:])
	}
}

// restore returns the entity as it was reported, with its extras in x.
func (s *shot) restore(x *seen.Extras) *seen.Entity {
	if s.extras != [len(s.extras)]int64{} {
		*x, s.entity.Extras = seen.Extras{}, x
		copy(x[:], s.extras[:])
	}
	return &s.entity
}

// related says whether two shots may be of one fan or one wall.
func (s *shot) related(o *shot) bool {
	return s.velocity != o.velocity || s.entity.Pos.X == o.entity.Pos.X || s.entity.Pos.Y == o.entity.Pos.Y
}

// takeShots publishes the shots: as trajectories if they are of a volley, or else as lines.
func (p *Publisher) takeShots() {
	p.order = p.order[:0]
	for i := range p.shots {
		e := &p.shots[i].entity
		p.order = append(p.order, uint64(e.Kind)<<52|uint64(e.ID)<<20|uint64(i))
	}
	slices.Sort(p.order)
	at := func(i int) *shot { return &p.shots[p.order[i]&(1<<20-1)] }

	for first, end := 0, 0; first < len(p.order); first = end {
		related := 1
		for end++; end < len(p.order) && at(end).entity.Kind == at(first).entity.Kind; end++ {
			if at(end).related(at(end - 1)) {
				related++
			}
		}
		var v volley
		for i := first; i < end; i++ {
			s := at(i)
			e := s.restore(&p.shotExtras)
			if related < minVolley || max(s.velocity.X, s.velocity.Y, -s.velocity.X, -s.velocity.Y) >= maxCourseSpeed/2 {
				p.putLine(&p.slots[e.Slot], e)
				continue
			}
			age := v.age(e, &at(min(i+1, end-1)).entity, min(p.tick-p.before, maxVolleyAge))
			p.putShot(e, v.course(s.velocity), age)
		}
	}
	p.shots = p.shots[:0]
}

// putShot adds a dirty bullet for a missile that has flown a course for age ticks.
func (p *Publisher) putShot(e *seen.Entity, c wire.Course, age uint32) {
	s := p.markDirty(e, p.tick)
	c.Age = fixed.Duration(age) * p.pace
	s.setCourse(&c)
	s.flown = e.Pos.Sub(origin(e, age))
	angle := uint16(e.Angle) << 8
	if e.Extras != nil {
		angle += uint16(e.Extras[seen.ExtraAngle])
	}
	if uint8(angle) == 0 && seen.Coarse(seen.Facing(&c, p.catalogue.Kinds[e.Kind].Role)) == e.Angle {
		s.trajectory[colFacing] = 1
	} else {
		s.trajectory[colAngle] = int64(angle)
	}
}

const maxVolleyAge = 6

// A volley is what the missiles so far lead one to expect of the next.
type volley struct {
	origin          fixed.Vec
	speed           fixed.Speed
	heading, stride fixed.Angle
}

func origin(e *seen.Entity, age uint32) fixed.Vec {
	return e.Pos.Sub(fixed.Vec{X: e.Step.X * fixed.Length(age), Y: e.Step.Y * fixed.Length(age)})
}

// age guesses how many ticks ago e was fired, up to most, from where its way
// meets that of the missile before it or of the next. Any answer is safe.
func (v *volley) age(e, next *seen.Entity, most uint32) uint32 {
	for age := range most + 1 {
		if origin(e, age) == v.origin {
			return age
		}
	}
	for age := uint32(0); age <= most && e.Step != next.Step; age++ {
		for nextAge := range age + 1 {
			if origin(e, age) == origin(next, nextAge) {
				v.origin = origin(e, age)
				return age
			}
		}
	}
	return 0
}

// course returns a course that has exactly the given velocity, and is as near as
// can be to what is expected. Its heading is a whole number of headingUnits.
func (v *volley) course(want fixed.Velocity) wire.Course {
	c := wire.Course{Heading: v.heading + v.stride, Speed: v.speed}
	if c.Heading.Velocity(c.Speed) != want {
		c = search(want, v.speed)
	}
	v.heading, v.stride, v.speed = c.Heading.Normal(), (c.Heading - v.heading).Normal(), c.Speed
	return c
}

// search finds a heading and a speed for a velocity, trying the likely speed
// first. What it cannot make exact that way it puts in the drift.
func search(want fixed.Velocity, likely fixed.Speed) wire.Course {
	middle := func(s fixed.Speed) float64 { // each was rounded towards zero
		return float64(s) + 0.5*float64(min(max(s, -1), 1))
	}
	x, y := middle(want.X), middle(want.Y)
	const units = float64(fixed.Turn/headingUnit) / (2 * math.Pi) // in a radian
	heading := fixed.Angle(math.Round(math.Atan2(y, x)*units)) * headingUnit
	speed := fixed.Speed(math.Sqrt(x*x + y*y))
	for _, s := range [...]fixed.Speed{likely, speed, speed + 1} {
		for i := fixed.Angle(0); i < 9 && max(s-speed, speed-s) <= 2; i++ {
			h := heading + (i+1)/2*(i%2*2-1)*headingUnit // 0, 1, -1, 2, -2…
			if h.Velocity(s) == want {
				return wire.Course{Heading: h, Speed: s}
			}
		}
	}
	if max(likely-speed, speed-likely) <= 2 {
		speed = likely
	}
	got := heading.Velocity(speed)
	return wire.Course{Heading: heading, Speed: speed, Drift: fixed.Velocity{X: want.X - got.X, Y: want.Y - got.Y}}
}
