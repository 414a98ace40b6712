package script

import (
	"cmp"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems/script/internal/flow"
)

// MoveTo brings the actor's centre to a point in the time d, easing off and
// in, and leaves it at rest.
func MoveTo[T aTime](point fixed.Vec, d T) Step {
	return picking(func(p *picks) Step { return moveTo(point, value[fixed.Duration](p, d)) })
}

func moveTo(point fixed.Vec, d fixed.Duration) Step {
	if err := cmp.Or(checkPoint("MoveTo", point), checkTime("MoveTo", d)); err != nil {
		return Step{flow.Mistake(err)}
	}
	return motion("move", flow.Digest(0, point.X, point.Y), d, func(_ *flow.Run, start fixed.Vec, t fixed.Duration) fixed.Vec {
		if t == d {
			return point
		}
		x := fixed.Ratio(t) * fixed.One / fixed.Ratio(d)
		return start.Add(scaled(point.Sub(start), fixed.Scale(fixed.Scale(x, x), 3*fixed.One-2*x)))
	}, nil)
}

// Follow flies the shape of a path, from wherever the actor is. After a loop the
// actor is at rest, and after any other path it flies straight on.
func Follow(p Path) Step {
	if err := p.check("Follow"); err != nil {
		return Step{flow.Mistake(err)}
	}
	if p.mark.Map != nil {
		return p.followMark()
	}
	return p.follow(func(start fixed.Vec) fixed.Vec { return start.Sub(p.points[0]) })
}

// follow flies the path, moved by what shift makes of the actor's start.
func (p *Path) follow(shift func(start fixed.Vec) fixed.Vec) Step {
	return motion("follow", p.digest(), p.duration(), func(r *flow.Run, start fixed.Vec, t fixed.Duration) fixed.Vec {
		return p.fly(r, t).Add(shift(start))
	}, p.exit)
}

// fly returns the point that is reached after a time, and turns the actor if the path is Facing.
func (p *Path) fly(r *flow.Run, t fixed.Duration) fixed.Vec {
	point, piece := p.at(t)
	if p.facing {
		r.Display.Angle = (piece.Angle() - r.Game.Backward()).Normal()
	}
	return point
}

func (p *Path) exit(r *flow.Run) {
	if !p.closed() {
		_, piece := p.at(p.duration())
		setVelocity(r, piece.Angle(), p.speed)
	}
}

// A placer says where an actor's centre is, at a time after it began at start.
type placer func(r *flow.Run, start fixed.Vec, t fixed.Duration) fixed.Vec

// motion holds the actor's centre at place for the time d.
func motion(name string, numbers uint32, d fixed.Duration, place placer, exit func(*flow.Run)) Step {
	return Step{flow.Make(flow.Node{Name: name, Numbers: flow.Digest(numbers, d), Own: motionWords, Timed: d > 0, Run: func(r *flow.Run, mem []int64, dt fixed.Duration) (fixed.Duration, bool) {
		return hold(r, mem, dt, d, place, exit)
	}})}
}

// motionWords are 1 + the time so far, and the start.
const motionWords = 3

// hold is the flow.Func of a motion.
func hold(r *flow.Run, mem []int64, dt, d fixed.Duration, place placer, exit func(*flow.Run)) (fixed.Duration, bool) {
	center := r.Body.Center()
	if mem[0] <= 0 {
		mem[0], mem[1], mem[2] = 1, int64(center.X), int64(center.Y)
		setVelocity(r, r.Heading(), 0)
	}
	t := min(fixed.Duration(mem[0]-1), d) + dt
	flow.Shift(r.Body, place(r, fixed.Vec{X: fixed.Length(mem[1]), Y: fixed.Length(mem[2])}, min(t, d)).Sub(center))
	if t <= d {
		mem[0] = int64(t) + 1
		return 0, false
	}
	if exit != nil {
		exit(r)
	}
	return t - d, true
}

// setVelocity sets whichever of the actor's components moves it, and stops the others.
func setVelocity(r *flow.Run, heading fixed.Angle, speed fixed.Speed) {
	if flight := r.Game.Flight.Get(r.Entity); flight != nil {
		flight.Velocity, speed = heading.Velocity(speed), 0
	}
	if motion := r.Game.Motion.Get(r.Entity); motion != nil {
		motion.Velocity, speed = heading.Velocity(speed), 0
	}
	if r.Course != nil {
		*r.Course = wire.Course{Heading: heading, Speed: speed}
	}
}
