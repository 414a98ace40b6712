package systems

import (
	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems/internal/units"
)

func (g *Game) installMissiles() {
	g.collisions.install(g)
	g.playerMissile = g.NewKind(wire.Kind{
		Name: "player-missile", Role: wire.RolePlayerMissile, Size: g.tuning.playerMissile.Size, Looks: playerMissileLooks,
	}, g.Motion, g.Missile)
	g.enemyMissile = g.NewKind(wire.Kind{
		Name: "enemy-missile", Role: wire.RoleEnemyMissile, Size: g.tuning.enemyMissile.Size, Looks: enemyMissileLooks,
	}, g.Motion, g.Missile)
}

func isMissile(r wire.Role) bool { return r == wire.RolePlayerMissile || r == wire.RoleEnemyMissile }

// FirePlayerMissile fires a ship's missile, whatever its Reload. It reports
// false only if the players have filled the room that is kept for their missiles.
func (g *Game) FirePlayerMissile(s Ship) (ecs.Entity, bool) {
	t := &g.tuning.playerMissile
	e, ok := g.playerMissile.Spawn(s.Pos.Add(t.Offset))
	if ok {
		g.Motion.Get(e).Velocity.X = t.Speed
		*g.Missile.Get(e) = components.Missile{Damage: t.Damage, Owner: s.Player, Source: g.ship.index}
		g.Display.Get(e).Look = uint8(s.Player)
		g.gear.fired(s.Player, e)
	}
	return e, ok
}

// FireEnemyMissile fires a missile that hurts players, with its top-left corner
// at pos. Its damage is put down to the kind by, which may be nil. It reports
// false at the entity limit. For a shot of your own design, see bullet.Kind.Fire.
func (g *Game) FireEnemyMissile(by *Kind, pos fixed.Vec, v fixed.Velocity) (ecs.Entity, bool) {
	units.See(g.collisions.watch, "the speed of a missile", max(v.X, -v.X, v.Y, -v.Y))
	e, ok := g.enemyMissile.Spawn(pos)
	if ok {
		g.Motion.Get(e).Velocity = v
		*g.Missile.Get(e) = components.Missile{Damage: g.tuning.enemyMissile.Damage, Source: by.indexOr(g.enemyMissile)}
		g.Display.Get(e).Angle = (v.Angle() - fixed.Left).Normal() // the sprite points left
	}
	return e, ok
}
