package systems

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems/internal/rig"
)

// steerShips moves each living ship by its keys, and then lets it fire. Clients
// predict exactly this.
func (g *Game) steerShips(*ecs.Rand) {
	delta, ships := g.world.Delta(), g.Ships()
	for i := range ships {
		s, r := &ships[i], g.fleet.rigs[ships[i].Player]
		r.Advance(delta, s.Keys&g.gear.Buttons)
		if s.Health <= 0 {
			g.lieDead(s, r)
			continue
		}
		reach := g.gear.Speed(r, g.tuning.ship.Speed).Over(delta)
		to := g.clampShip(fixed.Vec{
			X: s.Pos.X + reach*axis(s.Keys, wire.Left, wire.Right),
			Y: s.Pos.Y + reach*axis(s.Keys, wire.Up, wire.Down),
		})
		s.Pos, s.Step = to, to.Sub(s.Pos)
		g.trigger(s, r)
	}
	g.attachments.orbit()
}

func (g *Game) trigger(s *Ship, r *rig.Rig) {
	if r.Now.Weapon != 0 {
		g.gear.Trigger(s.Player)
		return
	}
	r.Charge = 0
	for range g.repeats(&s.Reload, g.tuning.ship.FireInterval, s.Keys&wire.Shoot != 0) {
		g.FirePlayerMissile(*s)
	}
}

// repeats runs a timer for a tick, and returns how often it is due. By the
// rules' first version that is at most once.
func (g *Game) repeats(timer *fixed.Duration, interval fixed.Duration, wanted bool) int {
	if !g.playsRules1() {
		return timer.Repeat(g.world.Delta(), interval, wanted)
	}
	if timer.Cooldown(g.world.Delta(), interval, wanted) {
		return 1
	}
	return 0
}

func (g *Game) lieDead(s *Ship, r *rig.Rig) {
	s.Step, r.Charge = fixed.Vec{}, 0
	if r.Respawn > g.world.Delta() {
		r.Respawn -= g.world.Delta()
	} else if r.Respawn > 0 {
		g.respawn(*s)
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
