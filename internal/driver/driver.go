// Package driver has the two controls of an ecs.World that only the engine may
// work. A plugin that used them would break determinism or escape the replay.
package driver

import "github.com/sortie-engine/sortie/ecs/fixed"

// Controls are implemented by package ecs.
type Controls interface {
	// Flush makes spawns, removals and changes of components that were asked for
	// between ticks take effect. During a tick it does nothing.
	Flush()
	// SetDelta sets the game time that one tick takes.
	SetDelta(fixed.Duration)
}

// A Seat is embedded in a world. Its method is unexported, so it adds nothing to
// the world's public API.
type Seat struct{ controls Controls }

// NewSeat returns a seat at the controls.
func NewSeat(c Controls) Seat { return Seat{c} }

func (s *Seat) driver() Controls { return s.controls }

// Of returns the controls of an *ecs.World.
func Of(w interface{ driver() Controls }) Controls { return w.driver() }
