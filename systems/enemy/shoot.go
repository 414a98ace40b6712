package enemy

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/rules/units"
	"github.com/sortie-engine/sortie/systems/internal/kit"
)

// Muzzle returns where the top-left corner of the enemy's missiles starts.
func (e Enemy) Muzzle() fixed.Vec {
	g := e.installed.rules
	at := e.installed.Muzzle.Add(fixed.Vec{Y: g.Field.TurnSize(e.Size).Y / 2})
	return g.Field.Place(fixed.Rect{Min: e.Pos, Max: e.Pos.Add(e.Size)}, at, g.Missiles.EnemySize())
}

// Aim returns the direction from the muzzle to the centre of the nearest living
// ship, or backwards if there is none.
func (e Enemy) Aim() fixed.Angle {
	ship, ok := e.NearestShip()
	if !ok {
		return e.Game().Backward()
	}
	return ship.Center().Sub(e.Muzzle()).Angle()
}

// Shoot fires one missile from the muzzle, at the kind's ShotSpeed. It returns
// the missile, or false at the entity limit. For shots with looks, damage and
// curves of their own, see bullet.Kind.
func (e Enemy) Shoot(direction fixed.Angle) (ecs.Entity, bool) {
	return e.ShootFrom(e.Muzzle(), direction)
}

// ShootFrom is Shoot from another place. For another speed as well, there is
// bullet.Kind.Fire.
func (e Enemy) ShootFrom(pos fixed.Vec, direction fixed.Angle) (ecs.Entity, bool) {
	b := e.installed
	units.See(b.shared.watch, "the direction of a shot", direction)
	return b.game.FireEnemyMissile(b.kind, pos, direction.Velocity(b.ShotSpeed))
}

// Spread fires a fan of n missiles from the muzzle, centred on direction, with
// arc between the outermost two. For a bullet.Kind there is script.Fan.
func (e Enemy) Spread(direction fixed.Angle, n int, arc fixed.Angle) {
	units.See(e.installed.shared.watch, "the direction of Spread", direction)
	units.See(e.installed.shared.watch, "the arc of Spread", arc)
	for i := range n {
		if _, ok := e.Shoot(direction + kit.Fan(i, n, arc)); !ok {
			return
		}
	}
}

// Ring fires n missiles evenly all round from the centre, the first in direction.
// For a bullet.Kind there is script.Ring.
func (e Enemy) Ring(direction fixed.Angle, n int) {
	units.See(e.installed.shared.watch, "the direction of Ring", direction)
	for i := range n {
		if _, ok := e.ShootFrom(e.Center(), direction+kit.Ring(i, n)); !ok {
			return
		}
	}
}
