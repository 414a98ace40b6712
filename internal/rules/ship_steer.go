package rules

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/net/wire"
)

// steer flies each living ship by its player's input, and then lets it fire.
// Clients predict exactly this.
func (f *Ships) steer(*ecs.Rand) {
	g, c := f.game, &f.game.Declared
	ships := f.All()
	t := wire.FlightTick{Size: g.tuning.ship.Size, Delta: g.world.Delta(), Bounds: g.Field.Area(), Terrain: g.Terrain.Maps.Placed()}
	if g.Field.Camera != nil {
		g.Field.Camera.gather()
	}
	for i := range ships {
		s, r := &ships[i], f.rigs[ships[i].Player]
		r.Advance(t.Delta, s.Keys&g.Gear.buttons)
		if s.Health <= 0 {
			f.lieDead(s, r)
			continue
		}
		loadout := c.InStance(g.Gear.loadout(r.Now), s.Keys)
		t.Pos, t.Input, t.Speed = s.Pos, s.Input(), loadout.Speed
		if g.Field.Camera != nil {
			t.Bounds = f.bounds(s.Player)
		}
		var dashed bool
		s.Pos, s.Step, dashed = c.Fly(&r.Flight, &t)
		if dashed && c.Dash.Protects {
			r.Protected = max(r.Protected, 1) // until the next tick begins
		}
		if c.Controls.Aim || c.Controls.Turn != 0 {
			s.Angle = r.Flight.Turn
		}
		f.trigger(s, r, loadout)
	}
	if g.Field.Camera != nil {
		g.Field.Camera.follow()
	}
	g.Attachments.orbit()
}

func (f *Ships) trigger(s *Ship, r *Rig, l wire.Loadout) {
	g := f.game
	if l.Weapon != Gun {
		g.Gear.Weapons.Trigger(s, r, l)
		return
	}
	r.Charge = 0
	for range g.Repeats(&s.Reload, g.tuning.ship.FireInterval, s.Keys&wire.Shoot != 0) {
		g.Missiles.FireForPlayer(*s)
	}
}
