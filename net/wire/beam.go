package wire

import "github.com/sortie-engine/sortie/ecs/fixed"

// Ends returns the two ends of a beam's middle line: the one at its gun, and the far one.
func (e *Entity) Ends() (from, to fixed.Vec) {
	center, half := e.Pos.Add(e.Size.Half()), e.halfBeam(e.Course.Age)
	return center.Sub(half), center.Add(half)
}

// halfBeam is the way from a beam's gun to its centre, at an age.
func (e *Entity) halfBeam(age fixed.Duration) fixed.Vec {
	c := e.Course
	c.Age = max(age, 0)
	return c.heading().Vec(e.Size.X / 2)
}

// advanceBeam lights and sweeps a beam. Its Step is its gun's plus its last sweep.
func (e *Entity) advanceBeam() {
	age := e.Course.Age
	before, now, next := e.halfBeam(age-e.Pace), e.halfBeam(age), e.halfBeam(age+e.Pace)
	e.Step = e.Step.Sub(now.Sub(before)).Add(next.Sub(now))
	e.Pos, e.Course.Age = e.Pos.Add(e.Step), age+e.Pace
	if e.Course.Age >= 0 {
		e.Look, e.Rotation = 1, (e.Course.heading() - fixed.Left).Normal()
		e.Angle = uint8((e.Rotation<<8 + fixed.Turn/2) / fixed.Turn)
	}
}
