package wire

import "github.com/sortie-engine/sortie/ecs/fixed"

// A Weapon is what a ship fires.
type Weapon struct {
	Name string
	// Levels holds what Shoot fires at each level, from level 1.
	Levels []Volley
	// Charges are fired by letting go of ChargeKey. The weakest is first.
	Charges   []Volley
	ChargeKey Keys
	// Fixed says that its shots are not Turned with the ship's aim.
	Fixed bool
}

// A Volley is the shots that a weapon fires at once.
type Volley struct {
	// Time is that between a level's volleys, or that which a charge takes.
	Time  fixed.Duration
	Shots []Shot
}

// A Shot is one bullet of a volley, from a ship that points Forward.
type Shot struct {
	// Kind is an index into Catalogue.Kinds.
	Kind uint16
	// Offset is from the ship's top-left corner to the bullet's.
	Offset fixed.Vec
	Course Course
	// Pierces says that it flies on through what it hits.
	Pierces bool
	// Plain says that it collides as a box, and flies its first step in the tick in
	// which it is fired. Any other is round, and starts in the next.
	Plain bool
}

// Turned returns the shot of a ship that is turned by an angle, given the sizes
// of both. The course's Pull keeps its direction, as gravity would.
func (s Shot) Turned(by fixed.Angle, ship, bullet fixed.Vec) Shot {
	if by == 0 {
		return s
	}
	sin, cos := by.Sin(), by.Cos()
	centred := ship.Half().Sub(bullet.Half())
	x, y, drift := s.Offset.X-centred.X, s.Offset.Y-centred.Y, s.Course.Drift
	s.Offset = centred.Add(fixed.Vec{X: fixed.Scale(x, cos) - fixed.Scale(y, sin), Y: fixed.Scale(x, sin) + fixed.Scale(y, cos)})
	s.Course.Drift = fixed.Velocity{
		X: fixed.Scale(drift.X, cos) - fixed.Scale(drift.Y, sin), Y: fixed.Scale(drift.X, sin) + fixed.Scale(drift.Y, cos),
	}
	s.Course.Heading += by
	return s
}
