// Package host holds the controls that only a world's host and the engine's kits may work.
// Package systems fills them in, so that it need not offer them to plugins.
package host

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/host/seen"
	"github.com/sortie-engine/sortie/net/wire"
)

// Controls are a world's resource.
type Controls struct {
	Kits

	// Configure is called before the first tick, and before a state is loaded or copied in.
	Configure func(Options)
	// AddShip and RemoveShip take effect at once. Call them between ticks.
	AddShip, RemoveShip func(wire.PlayerID)
	// Revives says whether the dead return with each wave.
	Revives func() bool
	// Respawn returns the game time until a dead ship returns by itself, or 0.
	Respawn func(wire.PlayerID) fixed.Duration
	// Catalogue describes the game to clients.
	Catalogue func() wire.Catalogue
	// Entities appends what players see to dst.
	Entities func(dst []wire.Entity) []wire.Entity
	// Seen is what a publisher watches.
	Seen seen.Source
	// Events returns this tick's events for clients, valid until the next tick.
	Events func() []wire.Event
	// Helm returns what a player is told of their own ship.
	Helm func(wire.PlayerID) (wire.Helm, bool)
	// Repeats is fixed.Duration.Repeat for a tick, by the world's version of the rules.
	Repeats func(timer *fixed.Duration, interval fixed.Duration, wanted bool) int
}

// Options are those of game.Options that change the rules.
type Options struct {
	Spawn        string
	Wave         int
	Invulnerable bool
	// RulesVersion is that of game.Rules, or 0 for the newest.
	RulesVersion int
}

// Of returns a world's controls.
func Of(w *ecs.World) *Controls { return ecs.Resource[Controls](w) }
