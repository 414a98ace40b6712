package twin

import (
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/ship"
	"github.com/sortie-engine/sortie/systems/weapon"
)

const (
	steerEvery = 12 // ticks
	rearmEvery = 3 * steerEvery
	// mostMissiles is how many may fly at once. They are nearly all of a boss's cost.
	mostMissiles = 300
)

// A pilot presses every ship's keys at random.
type pilot struct {
	weapons []*weapon.Kind
	shoots  bool // every enemy is hit now and then, so that the match moves on
}

func (p pilot) fly(w *game.World) {
	if w.Tick()%steerEvery != 0 {
		return
	}
	g, rng := systems.Of(w.Engine()), ecs.NewRand(w.Options().Seed<<32+uint64(w.Tick()), "pilot")
	for _, s := range g.Ships() {
		s.Keys = wire.Keys(rng.Uint64())
	}
	if len(p.weapons) > 0 && w.Tick()%rearmEvery == 0 {
		for s := range ship.All(w.Engine()) {
			k := p.weapons[ecs.Between(rng, 0, len(p.weapons)-1)]
			k.Arm(s, ecs.Between(rng, 1, len(k.Levels)))
		}
	}
	if missiles := withRole(g, wire.RoleEnemyMissile); len(missiles) > mostMissiles {
		for _, e := range missiles {
			w.Engine().Remove(e)
		}
	}
	if !p.shoots {
		return
	}
	for _, e := range withRole(g, wire.RoleEnemy) {
		if k := g.KindOf(e); k != nil {
			g.Damage(e, max(5, k.FullHealth(e)/60), 1)
		}
	}
}

// beginWave has a wave begin in every tick, and clears away the last one.
func beginWave(w *game.World) {
	g := systems.Of(w.Engine())
	for _, e := range withRole(g, wire.RoleEnemy) {
		w.Engine().Remove(e)
	}
	g.SetNextWave(0)
}

// withRole lists entities, the oldest first.
func withRole(g *systems.Game, role wire.Role) (all []ecs.Entity) {
	for _, k := range g.Kinds() {
		if k.Role() != role {
			continue
		}
		for _, t := range k.Tables() {
			all = append(all, t.Entities()...)
		}
	}
	slices.SortFunc(all, ecs.Entity.Compare)
	return all
}
