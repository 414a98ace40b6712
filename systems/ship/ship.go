// Package ship is the kit for changing the players' ships. Each declaration is a
// plugin: Gear hooks a ship's life and can have a button, Lives bring the dead
// back, a Stance and a Dash change how ships fly, a Pod flies with a ship, a
// Pickup is collected, and Graze rewards a near miss. Their hooks are
// given a Ship, whose methods change that one ship. Package weapon arms it, and
// docs/ships.md is the guide.
package ship

import (
	"iter"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems"
)

// LoadoutDelay is how long a change of speed or weapon takes to come into force.
// Clients are told at once, so their prediction never has to be corrected.
// A change that a Gear makes as its own Button goes down or up does not wait.
const LoadoutDelay = rules.LoadoutDelay

// A Look says how to draw a pod or a pick-up.
type Look = wire.Look

// A Ship is one player's ship. Read and set the fields of its components
// directly: s.Pos, s.Health, s.Score, s.Keys, s.Player.
//
// It is valid until the running system returns. To remember it, keep its Player.
type Ship struct {
	systems.Ship
	rig   *rules.Rig
	world *ecs.World
}

// Get returns a player's ship, living or dead.
func Get(w *ecs.World, player wire.PlayerID) (Ship, bool) {
	s, ok := systems.Of(w).Ship(player)
	if !ok {
		return Ship{}, false
	}
	r := rules.Of(w).Ships.Rig.Get(s.Entity)
	return Ship{s, r, w}, r != nil
}

// All iterates over every ship, living or dead, in the order of the players' ids.
func All(w *ecs.World) iter.Seq[Ship] {
	return func(yield func(Ship) bool) {
		rigs := rules.Of(w).Ships.Rig
		for _, s := range systems.Of(w).Ships() {
			if r := rigs.Get(s.Entity); r != nil && !yield(Ship{s, r, w}) {
				return
			}
		}
	}
}

// World returns the world that the ship lives in.
func (s Ship) World() *ecs.World { return s.world }

// Game returns the game, which has the field, the enemies and the other ships.
func (s Ship) Game() *systems.Game { return systems.Of(s.world) }

// Rand returns the random stream that the hooks of all ships share.
func (s Ship) Rand() *ecs.Rand { return s.world.Rand("(ships)") }

// Delta returns the game time that this tick takes.
func (s Ship) Delta() fixed.Duration { return s.world.Delta() }

// Held reports whether the player holds a button, such as wire.Button1.
func (s Ship) Held(button wire.Keys) bool { return s.Keys&button != 0 }

// Pressed reports whether a declared button went down in this tick.
func (s Ship) Pressed(button wire.Keys) bool { return s.rig.Pressed&button != 0 }

// Facing returns the direction that the ship points in: Forward, until its player aims or turns it.
func (s Ship) Facing() fixed.Angle { return rules.Of(s.world).Declared.Facing(&s.rig.Flight) }

// Speed returns what SetSpeed last set: fixed.One at first.
func (s Ship) Speed() fixed.Ratio { return fixed.One + s.rig.Next.Boost }

// SetSpeed has the ship fly at a share of the tuned ship.speed, from 0 to ten
// times, once the LoadoutDelay is over.
func (s Ship) SetSpeed(share fixed.Ratio) {
	next := s.rig.Next
	next.Boost = min(max(share, 0), rules.MaxSpeed) - fixed.One
	rules.Of(s.world).Ships.Refit(s.rig, next)
}

// SetHitbox changes what of the ship collides, when the running system returns.
func (s Ship) SetHitbox(h components.Hitbox) { s.Game().Hitbox.Add(s.Entity, h) }

// Protect makes the ship invulnerable for a time, unless it is so for longer.
func (s Ship) Protect(d fixed.Duration) { s.rig.Protected = max(s.rig.Protected, d) }

// Protected reports whether the ship is invulnerable.
func (s Ship) Protected() bool { return s.rig.Protected > 0 }

// Respawn brings a dead ship back at its start after a time, with full health.
// The game is not over while it waits. For a living ship it does nothing.
func (s Ship) Respawn(after fixed.Duration) {
	if !s.Alive() {
		s.rig.Respawn = max(after, 1)
	}
}

// Lives returns the ship's lives, with the one that it is living. They count
// only in a game that has the plugin Lives.
func (s Ship) Lives() int { return s.rig.Lives }

// SetLives sets the ship's lives.
func (s Ship) SetLives(n int) { s.rig.Lives = max(n, 0) }
