package systems

import (
	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
)

// steerShips moves each living ship by its keys, and then lets it fire. Clients
// predict exactly this.
func (g *Game) steerShips(*ecs.Rand) {
	t, delta := &g.tuning.ship, g.world.Delta()
	reach := t.Speed.Over(delta)
	ships := g.Ships()
	for i := range ships {
		s := &ships[i]
		if s.Health <= 0 {
			s.Step = fixed.Vec{}
			continue
		}
		to := g.clampShip(fixed.Vec{
			X: s.Pos.X + reach*axis(s.Keys, wire.Left, wire.Right),
			Y: s.Pos.Y + reach*axis(s.Keys, wire.Up, wire.Down),
		})
		s.Pos, s.Step = to, to.Sub(s.Pos)
		if s.Reload.Cooldown(delta, t.FireInterval, s.Keys&wire.Shoot != 0) {
			g.FirePlayerMissile(*s)
		}
	}
}

func axis(keys, less, more wire.Keys) (direction fixed.Length) {
	if keys&less != 0 {
		direction--
	}
	if keys&more != 0 {
		direction++
	}
	return direction
}

// move flies everything that has a Motion.
func (g *Game) move(*ecs.Rand) {
	field, margin := g.Field(), g.Margin()
	for _, t := range g.moving.Tables() {
		bodies, motions := g.Body.Column(t), g.Motion.Column(t)
		missiles := g.Missile.Column(t) != nil
		for i := 0; i < len(bodies); i++ {
			if i += fly(bodies[i:], motions[i:], g.world.Delta(), field); i == len(bodies) {
				break
			}
			if b := &bodies[i]; missiles && missileIsOutside(b, field) || b.Outside(field, margin) {
				g.outside = append(g.outside, t.Entities()[i])
			}
		}
	}
}

// fly moves bodies up to the first whose corner ends off the field, and returns
// its index, or len(bodies). It calls nothing, so its loop stays in registers.
func fly(bodies []components.Body, motions []components.Motion, delta fixed.Duration, field fixed.Vec) int {
	motions = motions[:len(bodies)]
	for i := range bodies {
		b := &bodies[i]
		step := motions[i].Velocity.Over(delta)
		pos := b.Pos.Add(step)
		b.Pos, b.Step = pos, step
		if uint64(pos.X) > uint64(field.X) || uint64(pos.Y) > uint64(field.Y) {
			return i
		}
	}
	return len(bodies)
}

// depart removes what left the field in this tick. It runs after collisions, so
// that a last step can still hit, however long it is.
func (g *Game) depart(*ecs.Rand) {
	for _, e := range g.outside {
		switch k := g.KindOf(e); {
		case k != nil && k.breed != nil:
			g.events.destroyed.Emit(EnemyDestroyed{Enemy: e, Kind: k, Center: g.Body.Get(e).Center()})
		case k != nil && isMissile(k.info.Role):
			g.events.spent.Emit(MissileDestroyed{Missile: e, Kind: k})
		}
		g.world.Remove(e)
	}
	g.outside = g.outside[:0]
}
