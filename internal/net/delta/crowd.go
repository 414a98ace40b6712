package delta

// A line that steers is rewritten again and again, and the log repeats each
// rewrite until it is acknowledged. When many do, they are a crowd, and each one
// that strays becomes loose: its place, step and angle leave the log and the
// checksum, and every client is sent them by dead reckoning, as its path allows.

import (
	"math"
	"slices"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/net/seen"
	"github.com/sortie-engine/sortie/net/wire"
)

const (
	// A crowd begins when so many lines stray in one publication, and ends when
	// those and the loose ones together are fewer than half as many.
	crowdSize   = 64
	trendRounds = 64
	// These keep a move's columns narrow.
	maxBend      = fixed.Pixel
	maxLooseStep = 128 * fixed.Pixel

	// In pixels: a loose entity may be off by nearTolerance within nearRadius of a
	// ship, and by a pixel more for each tolerancePace beyond, up to farTolerance.
	nearRadius    = 240
	nearTolerance = 1.5
	farTolerance  = 6
	tolerancePace = 150
)

// A crowd is the part of a Publisher that holds the loose entities.
type crowd struct {
	pool[mover]
	forbidden bool // a client needs every line exact
	active    bool
	strayed   int      // lines, in this publication
	kinds     []bool   // by index, those that have had a loose entity in this crowd
	carriers  []uint32 // the ids of what others are attached to, in this publication
	rated     uint32   // the round of the tolerances
}

// A mover is the true state of a loose entity. Its id is 0 if it is free.
type mover struct {
	id        uint32
	since     uint32 // the log position at which it became loose
	pos, step fixed.Vec
	went      fixed.Vec // since the last publication
	trend     fixed.Vec // its mean step over about the last trendRounds publications
	// before and earlier are its steps at the last two publications.
	before, earlier fixed.Vec
	halfX, halfY    float32 // of its size, in pixels
	tolerance       float32
	// jostled says that it is a chaser, whose last step says little of the next.
	jostled bool
	angle   uint8
}

func (m *mover) follow(e *seen.Entity) {
	m.went, m.before, m.earlier = e.Pos.Sub(m.pos), m.step, m.before
	m.pos, m.step, m.angle = e.Pos, e.Step, e.Angle
	m.trend.X += (e.Step.X - m.trend.X) / trendRounds
	m.trend.Y += (e.Step.Y - m.trend.Y) / trendRounds
}

// move returns what is sent of a mover, in a publication that covers elapsed ticks.
func (m *mover) move(elapsed uint32) move {
	var bend fixed.Vec
	step := m.step
	if n := fixed.Length(elapsed); !m.jostled {
		bend = m.bend(elapsed)
	} else if m.step != m.before && isSlow(m.went) {
		step = fixed.Vec{X: m.went.X / n, Y: m.went.Y / n}
	}
	return m.moveWith(step, bend)
}

// lastingMove returns a move for a client that will not get the next for seconds. It
// has the trend for a step, so that what weaves or circles stays about where it is.
func (m *mover) lastingMove() move {
	return m.moveWith(m.trend, fixed.Vec{})
}

func (m *mover) moveWith(step, bend fixed.Vec) move {
	return move{m.id, [...]int32{
		moveX:     int32(round(m.pos.X, movePosUnit)),
		moveY:     int32(round(m.pos.Y, movePosUnit)),
		moveStepX: int32(round(step.X, moveStepUnit)),
		moveStepY: int32(round(step.Y, moveStepUnit)),
		moveBendX: int32(round(bend.X, moveBendUnit)),
		moveBendY: int32(round(bend.Y, moveBendUnit)),
		moveAngle: int32(m.angle),
	}}
}

// bend returns what the next ticks are likely to add to the step. That is nothing
// unless the last two changes agree, since a jolt does not go on.
func (m *mover) bend(elapsed uint32) fixed.Vec {
	size := func(v fixed.Vec) fixed.Length { return max(v.X, -v.X) + max(v.Y, -v.Y) }
	change := m.step.Sub(m.before)
	growth, n := change.Sub(m.before.Sub(m.earlier)), fixed.Length(elapsed)
	if 2*size(growth) >= size(change) || size(change) > n*maxBend {
		return fixed.Vec{}
	}
	return fixed.Vec{X: (change.X + growth.X*3/2) / n, Y: (change.Y + growth.Y*3/2) / n}
}

func pixels(l fixed.Length) float32 { return float32(l) * (1 / float32(fixed.Pixel)) }

// squaredDistance returns that of the mover's centre from a ship's, in pixels.
func (m *mover) squaredDistance(s *publishedShip) float32 {
	x, y := pixels(m.pos.X-s.centre.X)+m.halfX, pixels(m.pos.Y-s.centre.Y)+m.halfY
	return x*x + y*y
}

// begin starts a publication, and decides by the last one whether there is a crowd.
func (c *crowd) begin() {
	was := c.active
	c.active = !c.forbidden && (c.strayed >= crowdSize || was && c.strayed+c.len() >= crowdSize/2)
	c.strayed, c.carriers = 0, c.carriers[:0]
	if was && !c.active {
		clear(c.kinds)
	}
}

func isSlow(step fixed.Vec) bool { return max(step.X, -step.X, step.Y, -step.Y) < maxLooseStep }

// mayBeLoose leaves out what a small error would spoil: ships, readouts, what is
// large, and what has more extras than a size and a hitbox.
func (p *Publisher) mayBeLoose(e *seen.Entity) bool {
	kind := &p.catalogue.Kinds[e.Kind]
	size := kind.Size
	if x := e.Extras; x != nil {
		if slices.ContainsFunc(x[seen.ExtraAngle:], func(n int64) bool { return n != 0 }) {
			return false
		}
		size = size.Add(fixed.Vec{X: fixed.Length(x[seen.ExtraWidth]), Y: fixed.Length(x[seen.ExtraHeight])})
	}
	return kind.Role != wire.RoleShip && kind.Role != wire.RoleReadout && kind.Boss == "" && max(size.X, size.Y) <= largeKind && isSlow(e.Step)
}

// loosen makes a line loose, at the next log position.
func (p *Publisher) loosen(l *line, e *seen.Entity) {
	kind := &p.catalogue.Kinds[e.Kind]
	half := kind.Size.Half()
	m := p.crowd.take(&l.mover)
	*m = mover{id: e.ID, since: p.log.head + 1, step: l.trueStep, before: l.trueStep, halfX: pixels(half.X), halfY: pixels(half.Y), jostled: kind.Chases}
	m.follow(e)
	m.went = fixed.Vec{X: e.Step.X * fixed.Length(p.elapsed), Y: e.Step.Y * fixed.Length(p.elapsed)}
	p.crowd.kinds[e.Kind] = true
}

func (c *crowd) release(l *line) {
	if l.mover != 0 {
		c.at(l.mover).id = 0
		c.drop(&l.mover)
	}
}

// followLoose takes a loose entity, and returns the fields that the log must have of it.
func (p *Publisher) followLoose(l *line, e *seen.Entity) (f fields) {
	l.Angle = e.Angle
	if p.crowd.active && p.mayBeLoose(e) {
		p.crowd.at(l.mover).follow(e)
	} else {
		p.crowd.release(l)
		l.Pos, l.Step, l.tick = fixed.Vec{X: toGrain(e.Pos.X), Y: toGrain(e.Pos.Y)}, e.Step, p.tick
		f = fieldsOfMove
	}
	return f | l.followLooks(e)
}

// rateCrowd gives each mover its tolerance, once in a publication. What is attached
// to a carrier may reach far from it, as a beam does, so a carrier counts as near.
func (p *Publisher) rateCrowd() {
	c := &p.crowd
	if c.rated == p.round {
		return
	}
	c.rated = p.round
	slices.Sort(c.carriers)
	for i := range c.items {
		m, least := &c.items[i], float32(math.MaxFloat32)
		for s := range p.ships {
			if d := m.squaredDistance(&p.ships[s]); d < least {
				least = d
			}
		}
		if _, carries := slices.BinarySearch(c.carriers, m.id); carries || least <= nearRadius*nearRadius {
			m.tolerance = nearTolerance
		} else {
			m.tolerance = min(nearTolerance+(float32(math.Sqrt(float64(least)))-nearRadius)/tolerancePace, farTolerance)
		}
	}
}
