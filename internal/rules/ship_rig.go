package rules

import (
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/legacy"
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
	// Sooner are the changes that were asked for before Next, the soonest first.
	Sooner [3]refit    `save:"optional"`
	Flight wire.Flight `save:"optional"`
	// Released are the declared buttons that went up in this tick.
	Released wire.Keys `hash:"-" save:"optional"`
}

// A refit is a loadout that follows after Due, or none if that is 0.
type refit struct {
	Loadout Loadout
	Due     fixed.Duration
}

// Refit asks for a ship's loadout, which follows after the LoadoutDelay.
func (f *Ships) Refit(r *Rig, to Loadout) {
	switch last := len(r.Sooner) - 1; {
	case r.Due == 0 && to != r.Now:
		r.Due = LoadoutDelay
	case r.Due == 0, r.Due == LoadoutDelay, to == r.Next, r.Sooner[last].Due != 0, f.game.Legacy.Keeps(legacy.RefitsOverwritten):
		// It takes the place and the time of Next.
	default:
		free := slices.IndexFunc(r.Sooner[:], func(c refit) bool { return c.Due == 0 })
		r.Sooner[free], r.Due = refit{r.Next, r.Due}, LoadoutDelay
	}
	r.Next = to
}

// Settle puts the loadout that was last asked for in force.
func (r *Rig) Settle() { r.Now, r.Due, r.Sooner = r.Next, 0, [len(r.Sooner)]refit{} }

// Advance begins a tick in which the given buttons are held.
func (r *Rig) Advance(delta fixed.Duration, buttons wire.Keys) {
	r.Held, r.Pressed, r.Released = buttons, buttons&^r.Held, r.Held&^buttons
	r.Protected = max(r.Protected-delta, 0)
	if r.Due == 0 {
		return
	}
	sooner, waiting := r.Sooner, 0
	clear(r.Sooner[:])
	for _, c := range sooner {
		if c.Due > delta {
			r.Sooner[waiting] = refit{c.Loadout, c.Due - delta}
			waiting++
		} else if c.Due > 0 {
			r.Now = c.Loadout
		}
	}
	if r.Due -= delta; r.Due <= 0 {
		r.Settle()
	}
}

// MaxSpeed is the most by which a ship or a button scales the tuned speed.
const MaxSpeed = 10 * fixed.One

// Speed returns the speed of a ship with a loadout, before its stances' say.
func (l Loadout) Speed(tuned fixed.Speed) fixed.Speed { return fixed.Scale(tuned, fixed.One+l.Boost) }
