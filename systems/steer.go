package systems

import (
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
