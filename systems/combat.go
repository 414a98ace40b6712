package systems

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/internal/rules/units"
	"github.com/sortie-engine/sortie/net/wire"
)

// Damage hurts whatever has a Hull and a kind, for a player, who may be 0. An
// enemy takes it by way of its kind's Hit hook, and a kill scores for the player.
// A living ship takes it by way of its gear's Hit hooks. Anything else is removed
// when it has no health left: a missile as a MissileDestroyed.
func (g *Game) Damage(e ecs.Entity, damage int, by wire.PlayerID) {
	g.rules.Damage.Deal(e, rules.Blow{Damage: damage, Player: by})
}

// DamageShip is Damage for a hazard of your own: the ship's loss is put down to
// the kind by, which its gear's Hit hooks and the event PlayerDamaged then name.
func (g *Game) DamageShip(s Ship, damage int, by *Kind) {
	g.rules.Damage.Deal(s.Entity, rules.Blow{Damage: damage, Kind: by})
}

// Heal gives a living ship health, up to its full health, and returns how much it gained.
func (g *Game) Heal(s Ship, health int) int { return g.rules.Damage.Heal(s, health) }

// FirePlayerMissile fires a ship's missile, whatever its Reload. It reports
// false only if the players have filled the room that is kept for their missiles.
func (g *Game) FirePlayerMissile(s Ship) (ecs.Entity, bool) { return g.rules.Missiles.FireForPlayer(s) }

// FireEnemyMissile fires a missile that hurts players, with its top-left corner
// at pos. Its damage is put down to the kind by, which may be nil. It reports
// false at the entity limit. For a shot of your own design, see bullet.Kind.Fire.
func (g *Game) FireEnemyMissile(by *Kind, pos fixed.Vec, v fixed.Velocity) (ecs.Entity, bool) {
	units.See(&g.rules.Units, "the speed of a missile", max(v.X, -v.X, v.Y, -v.Y))
	return g.rules.Missiles.FireForEnemy(by, pos, v)
}

// ClearBullets removes the enemies' missiles whose hitboxes or ribbons reach into a
// circle, and returns how many. Each is a MissileDestroyed with no Target. It leaves
// what has their role but no Missile component, such as a beam.
func (g *Game) ClearBullets(center fixed.Vec, radius fixed.Length) int {
	return g.rules.Missiles.Clear(center, radius)
}
