package rules

import (
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/driver"
	"github.com/sortie-engine/sortie/net/wire"
)

// Add gives a player a ship at once. Call it between ticks.
func (f *Ships) Add(id wire.PlayerID) {
	g := f.game
	g.Ending.decide()
	g.Terrain.Maps.begin()
	if e, ok := f.kind.Spawn(f.birthplace(id)); ok {
		g.Pilot.Get(e).Player = id
		g.Display.Get(e).Look = 1
		for _, h := range g.Gear.hooks {
			h.OnFit(e)
		}
	}
	driver.Of(g.world).Flush()
	if s, ok := f.Get(id); ok {
		g.Gear.born(s)
		driver.Of(g.world).Flush()
	}
}

// Remove takes a player's ship away at once, between ticks. Their missiles fly on,
// but score for nobody, so that the id's next holder inherits nothing.
func (f *Ships) Remove(id wire.PlayerID) {
	g := f.game
	g.Ending.decide()
	if s, ok := f.Get(id); ok {
		g.world.Remove(s.Entity)
	}
	driver.Of(g.world).Flush()
	g.Ending.decide()
	for e, m := range g.Missile.All() {
		if m.Owner == id {
			m.Owner = 0
			if k := g.Kinds.Of(e); k != nil && k.info.Role == wire.RolePlayerMissile {
				g.Display.Get(e).Look = 0
			}
		}
	}
}

// start fills a line across the back of the view, and then the next ahead of it.
// A line fills from the top or, in a vertical game or an arena, from its middle.
func (f *Ships) start(id wire.PlayerID) fixed.Vec {
	field, t, n := &f.game.Field, &f.game.tuning.ship, fixed.Length(id-1)
	room := field.Screen().Y - field.TurnSize(t.Size).Y
	places := max(room/t.Start.Y, 1)
	line, i := n/places, n%places
	at := fixed.Vec{X: t.Start.X * (1 + line), Y: t.Start.Y * (1 + i)}
	if field.Vertical() || field.Camera != nil {
		side := 2*(i%2) - 1
		at = fixed.Vec{X: t.Start.X + t.Start.Y*line, Y: room/2 + side*t.Start.Y*((i+1)/2)}
	}
	return field.View().Keep(field.Place(field.View(), at, t.Size), t.Size)
}

// Revives says whether the dead return with each wave.
func (f *Ships) Revives() bool { return f.game.tuning.ship.Revive }

func (f *Ships) revive() {
	if !f.Revives() || f.game.Ending.ended() || f.game.Ending.allDead() {
		return
	}
	for _, s := range f.All() {
		if !s.Alive() {
			f.respawn(s)
		}
	}
}

// UntilRespawn returns the game time until a dead ship returns by itself, or 0.
func (f *Ships) UntilRespawn(id wire.PlayerID) fixed.Duration {
	if s, ok := f.Get(id); ok && !s.Alive() {
		return f.rigs[id].Respawn
	}
	return 0
}

func (f *Ships) respawn(s Ship) {
	s.Health, s.Pos, s.Step, s.Reload, s.Grace = f.game.tuning.ship.Health, f.birthplace(s.Player), fixed.Vec{}, 0, 0
	f.rigs[s.Player].Respawn = 0
	f.game.Gear.born(s)
}

func (f *Ships) lieDead(s *Ship, r *Rig) {
	s.Step, r.Charge, r.Flight = fixed.Vec{}, 0, wire.Flight{}
	if r.Respawn > f.game.world.Delta() {
		r.Respawn -= f.game.world.Delta()
	} else if r.Respawn > 0 {
		f.respawn(*s)
	}
}
