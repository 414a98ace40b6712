package script

import (
	"cmp"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems/script/internal/flow"
)

// An Option says more about a step that fires, steers or spawns.
type Option struct {
	name  string
	suits use
	set   func(*settings)
	err   error
}

// A use is a sort of step that takes options.
type use uint8

const (
	firing use = 1 << iota
	beaming
	steering
	spawning
	forming
	patterns
	chasing
	swarming
)

// settings are a step's options, gathered.
type settings struct {
	picks          *picks
	from, at       fixed.Vec
	placed, ambush bool
	on             *marking
	base           base
	offset, spread fixed.Angle
	course         wire.Course
	has            struct{ speed, accel, turn, pull, look bool }
	look           uint8
	then           []Step
	each           func(Actor, int)
	rank, scale    fixed.Ratio
	rand           *fixed.Ratio
	whole          bool
}

// A base is what a heading is counted from.
type base uint8

const (
	onward base = iota // the actor's own heading
	aimed
	fieldward
)

func gather(p *picks, step string, u use, options []Option) (*settings, error) {
	s := &settings{picks: p, rank: 50 * fixed.Percent, scale: 3 * fixed.One}
	for _, o := range options {
		switch {
		case o.err != nil:
			return nil, o.err
		case o.suits&u == 0:
			return nil, located("%s does not take the option %s", step, cmp.Or(o.name, "that is empty"))
		}
		o.set(s)
	}
	return s, nil
}

// digest stands for the settings, as a node's Numbers.
func (s *settings) digest() uint32 {
	c := &s.course
	sum := flow.Digest(uint32(s.base)<<8|uint32(s.look), s.from.X, s.from.Y, s.at.X, s.at.Y)
	sum = flow.Digest(sum, s.offset, s.spread, c.Heading, c.Turn)
	sum = flow.Digest(flow.Digest(sum, c.Speed, c.Accel, c.Limit, c.Pull.X, c.Pull.Y), c.TurnFor)
	if s.on != nil {
		sum = digestMark(sum, s.on.mark)
	}
	for _, step := range s.then {
		if step.node != nil {
			sum = flow.Digest(sum, step.node.Numbers)
		}
	}
	return sum
}

// origin returns where the step starts what it makes.
func (s *settings) origin(r *flow.Run) fixed.Vec {
	if s.placed {
		return s.at.Add(s.from)
	}
	return r.Body.Center().Add(s.from)
}

// heading returns the direction of a volley, before it is scattered.
func (s *settings) heading(r *flow.Run, origin fixed.Vec) fixed.Angle {
	switch s.base {
	case aimed:
		return r.Aim(origin) + s.offset
	case fieldward:
		return s.course.Heading + s.offset
	}
	return r.Heading() + s.offset
}

func (s *settings) scatter(r *flow.Run) fixed.Angle {
	if s.spread == 0 {
		return 0
	}
	return ecs.Between(r.Rand, -s.spread/2, s.spread/2)
}

// give sets up the script that n gives to what it makes, if any.
func (s *settings) give(n *flow.Node, label string, forBullets bool) *flow.Script {
	if s.then == nil {
		return nil
	}
	script := &flow.Script{Label: label, Root: inTurn(s.then), ForBullets: forBullets}
	n.Include(script.Root)
	n.Gives = append(n.Gives, script)
	return script
}

const directed = firing | beaming | steering

// Aimed points at the nearest living ship or, for a player's bullet, the nearest
// enemy. With neither Aimed nor Heading, a step points the way of the actor's
// course, or backwards if it has none.
var Aimed = Option{"Aimed", directed, func(s *settings) { s.base = aimed }, nil}

// Heading points in a direction on the field, such as fixed.Down.
func Heading[A anAngle](a A) Option {
	return Option{"Heading", directed, func(s *settings) {
		s.base, s.course.Heading = fieldward, value[fixed.Angle](s.picks, a)
	}, checkEach("Heading", a, angles.check)}
}

// Veer points an angle further clockwise.
func Veer[A anAngle](a A) Option {
	return Option{"Veer", directed, func(s *settings) { s.offset += value[fixed.Angle](s.picks, a) }, checkEach("Veer", a, angles.check)}
}

// Scatter points each bullet at random within an arc.
func Scatter[A anAngle](arc A) Option {
	return Option{"Scatter", directed, func(s *settings) { s.spread = value[fixed.Angle](s.picks, arc) }, checkEach("Scatter", arc, angles.check)}
}

// Speed sets the speed, in place of the kind's.
func Speed[S aSpeed](speed S) Option {
	return Option{"Speed", firing | steering | chasing, func(s *settings) {
		s.course.Speed, s.has.speed = value[fixed.Speed](s.picks, speed), true
	}, checkEach("Speed", speed, speeds.check)}
}

// Accel brings the speed nearer to limit by so much in each second.
func Accel[R, S aSpeed](perSecond R, limit S) Option {
	return Option{"Accel", firing | steering, func(s *settings) {
		rate := value[fixed.Speed](s.picks, perSecond)
		s.course.Accel, s.course.Limit, s.has.accel = max(rate, -rate), value[fixed.Speed](s.picks, limit), true
	}, cmp.Or(checkEach("Accel", perSecond, speeds.check), checkEach("Accel", limit, speeds.check))}
}

// Turn curves the course, or sweeps a beam, clockwise by so much in each second.
// It does so for the time d, or for ever if that is 0.
func Turn[A anAngle, T aTime](perSecond A, d T) Option {
	return Option{"Turn", directed, func(s *settings) {
		s.course.Turn, s.course.TurnFor, s.has.turn = value[fixed.Angle](s.picks, perSecond), value[fixed.Duration](s.picks, d), true
	}, cmp.Or(checkEach("Turn", perSecond, angles.check), checkEach("Turn", d, checkTime))}
}

// Pull adds a speed in a direction in each second, as gravity does.
func Pull[S aSpeed](direction fixed.Angle, perSecond S) Option {
	return Option{"Pull", firing | steering, func(s *settings) {
		s.course.Pull, s.has.pull = direction.Velocity(value[fixed.Speed](s.picks, perSecond)), true
	}, cmp.Or(angles.check("Pull", direction), checkEach("Pull", perSecond, speeds.check))}
}

// From starts what is made this far from the actor's centre, or from the start of its path.
func From(offset fixed.Vec) Option {
	return Option{"From", firing | beaming | spawning | forming | patterns, func(s *settings) { s.from = offset }, checkPoint("From", offset)}
}

// At starts what is made with its centre at a point on the field.
func At(point fixed.Vec) Option {
	return Option{"At", firing | beaming | spawning, func(s *settings) { s.at, s.placed = point, true }, checkPoint("At", point)}
}

// WithLook shows what is made with another of its kind's looks.
func WithLook(look uint8) Option {
	return Option{"WithLook", firing | spawning | forming | swarming, func(s *settings) { s.look, s.has.look = look, true }, nil}
}

// Then gives each thing that is made a script, beside any of its kind's own.
// A bullet can so change course later, home, or burst into others.
func Then(steps ...Step) Option {
	return Option{"Then", firing | spawning | forming | swarming, func(s *settings) { s.then = append(s.then, steps...) }, nil}
}

// Each calls f with each thing that is made, and its number in the volley or the
// formation from 0. An enemy's Born hook runs after it. See also enemy.Each.
func Each(f func(made Actor, i int)) Option {
	return Option{"Each", firing | spawning | forming | swarming, func(s *settings) { s.each = f }, nil}
}

// prepare applies WithLook and Each to a newborn.
func (s *settings) prepare(r *flow.Run, e ecs.Entity, i int) {
	if s.has.look {
		r.Game.Display.Get(e).Look = s.look
	}
	if s.each != nil {
		s.each(Actor{r.Game.Body.Get(e), r.Game.Display.Get(e), e, r}, i)
	}
}
