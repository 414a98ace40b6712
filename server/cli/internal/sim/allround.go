package sim

// How a pilot flies a ship that can point any way.

import (
	"math"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
)

// keepAway is how near a pilot lets an enemy come before it backs off.
const keepAway = 300 * fixed.Pixel

// allRound aims ahead of the nearest enemy, and returns where to fly: away from that
// enemy if it is near, or else to what may be a pick-up, or else to the field's middle.
func (p *pilot) allRound(tick int64, loadout wire.Loadout, seen []wire.Entity) fixed.Vec {
	centre := p.ship.Pos.Add(p.ship.Size.Half())
	goal := p.field.Sub(p.ship.Size).Half()
	var enemy *wire.Entity
	var way fixed.Vec
	nearest, nearestLoose := fixed.Length(math.MaxInt64), 2*keepAway
	for i := range seen {
		e := &seen[i]
		role, to := p.catalogue.Kinds[e.Kind].Role, e.Pos.Add(e.Size.Half()).Sub(centre)
		switch d := distance(to, fixed.Vec{}); {
		case role == wire.RoleEnemy && d < nearest:
			enemy, way, nearest = e, to, d
		case role == wire.RoleOther && d < nearestLoose && p.mayBePickup(tick, e):
			goal, nearestLoose = p.ship.Pos.Add(to), d
		}
	}
	p.aim.targets = targets{}
	if enemy == nil {
		return goal
	}
	p.aim.targets = targets{enemies: true, inLine: enemy.Health}
	if way.Len() < keepAway {
		goal = p.ship.Pos.Sub(way)
	}
	_, shotStep := p.gun(loadout)
	ticks := min(way.Len()/max(shotStep, 1), 2*horizon)
	ahead := way.Add(fixed.Vec{X: enemy.Step.X * ticks, Y: enemy.Step.Y * ticks})
	p.held.Aim = wire.AimAt(p.onField(ahead).Angle())
	return goal
}

// turnAndThrust returns the keys that turn a ship towards its aim or, if a hit
// threatens or it has no aim, that thrust it the way of the given keys.
func (p *pilot) turnAndThrust(way wire.Keys, f *wire.Flight, safe int) (keys wire.Keys) {
	want := p.held.Aim.Angle()
	flees := way != 0 && (safe < horizon || !p.aim.targets.enemies)
	if flees {
		want = directionOf(way)
	}
	off := (want - p.catalogue.Facing(f) + fixed.Turn/2).Normal() - fixed.Turn/2
	slack := p.catalogue.Controls.Turn * fixed.Angle(keenReaction*p.delta) / fixed.Angle(2*fixed.Second)
	if off > slack {
		keys = wire.Right
	} else if off < -slack {
		keys = wire.Left
	}
	if flees && max(off, -off) < 45*fixed.Degree {
		keys |= wire.Up
	}
	return keys
}

func directionOf(keys wire.Keys) fixed.Angle {
	held := func(key wire.Keys) fixed.Length { return fixed.Pixel * fixed.Length(min(keys&key, 1)) }
	return fixed.Vec{X: held(wire.Right) - held(wire.Left), Y: held(wire.Down) - held(wire.Up)}.Angle()
}
