package rules

import (
	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
)

// Missiles are the two built-in kinds of missile, and what holds for all shots.
type Missiles struct {
	game              *Game
	friendly, hostile *Kind
	blast             Vicinity // scratch
}

func (ms *Missiles) install(g *Game) {
	ms.game = g
	ms.friendly = g.Kinds.New(wire.Kind{
		Name: "player-missile", Role: wire.RolePlayerMissile, Size: g.tuning.playerMissile.Size,
		Looks: g.Field.TurnLooks(playerMissileLooks),
	}, g.Motion, g.Missile)
	ms.hostile = g.Kinds.New(wire.Kind{
		Name: "enemy-missile", Role: wire.RoleEnemyMissile, Size: g.tuning.enemyMissile.Size,
		Looks: g.Field.TurnLooks(enemyMissileLooks),
	}, g.Motion, g.Missile)
}

func isMissile(r wire.Role) bool { return r == wire.RolePlayerMissile || r == wire.RoleEnemyMissile }

// EnemySize returns the size of the built-in enemies' missile.
func (ms *Missiles) EnemySize() fixed.Vec { return ms.hostile.info.Size }

// gunShot describes the built-in gun's missile.
func (ms *Missiles) gunShot() wire.Shot {
	t := &ms.game.tuning.playerMissile
	return wire.Shot{Kind: ms.friendly.index, Offset: t.Offset, Course: wire.Course{Heading: ms.game.Declared.Forward, Speed: t.Speed}, Plain: true}
}

// FireForPlayer fires a ship's missile, whatever its Reload.
func (ms *Missiles) FireForPlayer(s Ship) (ecs.Entity, bool) {
	g := ms.game
	t := &g.tuning.playerMissile
	turn := g.Ships.Rig.Get(s.Entity).Flight.Turn
	shot := ms.gunShot().Turned(turn, g.tuning.ship.Size, t.Size)
	e, ok := ms.friendly.Spawn(s.Pos.Add(shot.Offset))
	if ok {
		g.Motion.Get(e).Velocity = shot.Course.Heading.Velocity(t.Speed)
		*g.Missile.Get(e) = components.Missile{Damage: t.Damage, Owner: s.Player, Source: g.Ships.kind.index}
		display := g.Display.Get(e)
		display.Look, display.Angle = uint8(s.Player), turn
		g.Gear.Fired(s.Player, e)
	}
	return e, ok
}

// FireForEnemy fires a missile that hurts players, with its top-left corner at
// pos.
func (ms *Missiles) FireForEnemy(by *Kind, pos fixed.Vec, v fixed.Velocity) (ecs.Entity, bool) {
	g := ms.game
	e, ok := ms.hostile.Spawn(pos)
	if ok {
		g.Motion.Get(e).Velocity = v
		*g.Missile.Get(e) = components.Missile{Damage: g.tuning.enemyMissile.Damage, Source: by.indexOr(ms.hostile)}
		g.Display.Get(e).Angle = (v.Angle() - g.Field.Backward()).Normal() // the sprite points backwards
	}
	return e, ok
}
