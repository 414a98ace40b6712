package rules

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
)

// steer moves each living ship by its keys, and then lets it fire. Clients
// predict exactly this.
func (f *Ships) steer(*ecs.Rand) {
	g := f.game
	delta, ships := g.world.Delta(), f.All()
	for i := range ships {
		s, r := &ships[i], f.rigs[ships[i].Player]
		r.Advance(delta, s.Keys&g.Gear.buttons)
		if s.Health <= 0 {
			f.lieDead(s, r)
			continue
		}
		reach := g.Gear.speed(r, g.tuning.ship.Speed).Over(delta)
		to := f.clamp(fixed.Vec{
			X: s.Pos.X + reach*axis(s.Keys, wire.Left, wire.Right),
			Y: s.Pos.Y + reach*axis(s.Keys, wire.Up, wire.Down),
		})
		s.Pos, s.Step = to, to.Sub(s.Pos)
		f.trigger(s, r)
	}
	g.Attachments.orbit()
}

func (f *Ships) trigger(s *Ship, r *Rig) {
	g := f.game
	if r.Now.Weapon != 0 {
		g.Gear.Weapons.Trigger(s, r)
		return
	}
	r.Charge = 0
	for range g.Repeats(&s.Reload, g.tuning.ship.FireInterval, s.Keys&wire.Shoot != 0) {
		g.Missiles.FireForPlayer(*s)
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

func (f *Ships) clamp(pos fixed.Vec) fixed.Vec {
	most := f.game.Field.Size.Sub(f.game.tuning.ship.Size)
	return fixed.Vec{X: min(max(pos.X, 0), most.X), Y: min(max(pos.Y, 0), most.Y)}
}
