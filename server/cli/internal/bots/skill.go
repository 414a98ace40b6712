package bots

import (
	"slices"

	"github.com/sortie-engine/sortie/server/cli/internal/sim"
)

// skill is what a skilled bot keeps.
type skill struct {
	pilot *sim.Pilot
	sight sim.Sight
	// A new match or game speed takes a new pilot.
	match uint32
	speed int
}

// fly has a pilot choose the input, by the last view.
func (b *bot) fly() {
	s, view, room := &b.skill, b.last, b.Room()
	if view == nil {
		return
	}
	if s.pilot == nil || s.match != view.Match || s.speed != room.Speed {
		team := max(len(room.Seats), int(b.Player()))
		s.pilot, s.match, s.speed = sim.NewPilot(*view.Catalogue, b.Player(), team, room.Speed, b.random.Uint64()), view.Match, room.Speed
	}
	if !s.pilot.Decides(int64(view.Tick)) {
		return
	}
	s.sight.Set(view.Catalogue, view.Tick, slices.Clone(view.Entities), view.Readings)
	in := s.pilot.Decide(int64(view.Tick), &s.sight, b.Helm())
	b.PrepareKeys(in.Keys)
	if in.Aim != 0 {
		b.PrepareAim(in.Aim.Angle())
	}
}
