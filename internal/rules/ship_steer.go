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
		to := f.bounds(s.Player).Keep(fixed.Vec{
			X: s.Pos.X + reach*axis(s.Keys, wire.Left, wire.Right),
			Y: s.Pos.Y + reach*axis(s.Keys, wire.Up, wire.Down),
		}, g.tuning.ship.Size)
		s.Pos, s.Step = to, to.Sub(s.Pos)
		f.trigger(s, r)
	}
	if g.Field.Camera != nil {
		g.Field.Camera.follow()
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
