package rules

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
)

// LoadoutDelay is how long a change of loadout waits. It covers a cycle, a round trip
// of 200 ms and a client's lead, so that a client knows of the change before
// its prediction gets there.
const LoadoutDelay = 300 * fixed.Millisecond

// A Loadout is all that a plugin can change of what clients predict.
type Loadout struct {
	// Boost is the ship's share of the tuned speed, less fixed.One.
	Boost fixed.Ratio
	// Weapon is 0 for the built-in gun.
	Weapon uint16 `names:"weapons,from1,zero"`
	// Level counts from 1.
	Level int
}

// A Rig is on every ship. In the built-in game it stays zero, and so adds
// nothing to the hash.
type Rig struct {
	_ struct{} `save:"rig.Rig"`

	// Now is in force. Next is what was last asked for, and follows after Due.
	Now, Next Loadout
	Due       fixed.Duration
	// Held and Pressed are declared buttons: down, and newly so in this tick.
	Held, Pressed wire.Keys
	// Charge is how long the weapon has been charging.
	Charge fixed.Duration
	Lives  int
	// Respawn and Protected are the time left of each, or 0.
	Respawn, Protected fixed.Duration
	// Pods are those that it was given. Any may be gone.
	Pods [8]ecs.Entity
}

// Change asks for a loadout. One that is on its way already keeps its time, so
// that changes in every tick do not put it off for ever.
func (r *Rig) Change(to Loadout) {
	r.Next = to
	if r.Due == 0 && to != r.Now {
		r.Due = LoadoutDelay
	}
}

// Settle puts the loadout that was asked for in force.
func (r *Rig) Settle() { r.Now, r.Due = r.Next, 0 }

// Advance begins a tick in which the given buttons are held.
func (r *Rig) Advance(delta fixed.Duration, buttons wire.Keys) {
	r.Held, r.Pressed = buttons, buttons&^r.Held
	r.Protected = max(r.Protected-delta, 0)
	if r.Due > delta {
		r.Due -= delta
	} else if r.Due > 0 {
		r.Settle()
	}
}

// MaxSpeed is the most by which a ship or a button scales the tuned speed.
const MaxSpeed = 10 * fixed.One

// Speed returns the speed of a ship with a loadout, before its buttons' say.
func (l Loadout) Speed(tuned fixed.Speed) fixed.Speed { return fixed.Scale(tuned, fixed.One+l.Boost) }
