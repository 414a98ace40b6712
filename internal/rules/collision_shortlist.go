package rules

import (
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/kernel"
	"github.com/sortie-engine/sortie/internal/rules/sweep"
)

// A shortlist pays from so many of the enemies' missiles, and up to so many targets.
const shortlistMissiles, shortlistTargets = 200, 24

// A shortlist is the broad phase of a storm. While the enemies' bullets fly, it
// notes the few that come near a ship or a barrier, so that collisions need not
// go through them all again. Whatever is changed in between is dirty, and is
// looked at afresh.
type shortlist struct {
	game    *Game
	tracker *ecs.Tracker
	tick    uint32
	targets []kernel.Bounds // as they stood when the bullets flew
	tables  []*ecs.Table    // that it covers
	slots   []int32         // of the bullets that came near

	targetsNow, around []kernel.Bounds // scratch
}

func (s *shortlist) install(g *Game) {
	s.game, s.tracker = g, g.world.NewTracker(g.Body, g.Hitbox)
	g.world.OnRestore(func() { s.tables = s.tables[:0] })
}

// begin starts the list of a tick.
func (s *shortlist) begin() {
	s.tick, s.tables, s.targets = s.game.world.Tick(), s.tables[:0], s.targets[:0]
	if count(s.game.Collisions.hostile) >= shortlistMissiles {
		s.targets = s.findTargets(s.targets)
		s.slots = s.tracker.TakeSlots(s.slots[:0])[:0]
	}
}

// findTargets appends what the enemies' missiles can hit, or nothing if that is too much.
func (s *shortlist) findTargets(dst []kernel.Bounds) []kernel.Bounds {
	g := s.game
	if len(g.Terrain.Maps.Placed()) > 0 {
		return dst[:0]
	}
	for _, tables := range [...][]*ecs.Table{g.Ships.kind.Tables(), g.Collisions.withBarrier.Tables()} {
		for _, t := range tables {
			bodies, hitboxes := g.Body.Peek(t), g.Hitbox.Peek(t)
			if len(dst)+len(bodies) > shortlistTargets {
				return dst[:0]
			}
			for i := range bodies {
				var hitbox fixed.Vec
				if hitboxes != nil {
					hitbox = hitboxes[i].Size
				}
				dst = append(dst, kernel.BoundsOf(&bodies[i], hitbox))
			}
		}
	}
	return dst
}

// cover is told of a table that is about to fly, and of the longest side in it. It
// returns the targets, if any, near which its bullets must be added.
func (s *shortlist) cover(t *ecs.Table, side fixed.Length) []kernel.Bounds {
	if len(s.targets) > 0 {
		s.tracker.TakeTable(t)
		s.tables = append(s.tables, t)
	}
	s.around = s.around[:0]
	for _, target := range s.targets {
		s.around = append(s.around, target.Around(side))
	}
	return s.around
}

func (s *shortlist) add(e ecs.Entity) { s.slots = append(s.slots, int32(e.Slot())) }

// settle brings the list up to date, and returns the tables for which it still holds.
func (s *shortlist) settle() []*ecs.Table {
	if len(s.tables) == 0 || s.tick != s.game.world.Tick() {
		return nil
	}
	if s.targetsNow = s.findTargets(s.targetsNow[:0]); !slices.Equal(s.targets, s.targetsNow) {
		return nil
	}
	s.tables, s.slots = slices.DeleteFunc(s.tables, s.tracker.TakeTable), s.tracker.TakeSlots(s.slots)
	return s.tables
}

// addTo adds to a volley the bullets of those tables that are near a target.
func (s *shortlist) addTo(v *sweep.Volley) {
	g := s.game
	for _, slot := range s.slots {
		if _, t, i := s.tracker.At(int(slot)); t != nil && slices.Contains(s.tables, t) {
			if bodies, hitboxes := g.Body.Peek(t), g.Hitbox.Peek(t); kernel.BoundsOf(&bodies[i], hitboxes[i].Size).OverlapsAny(s.targets) {
				v.Add(&sweep.Column{
					Entities: t.Entities()[i : i+1], Bodies: bodies[i : i+1], Hitboxes: hitboxes[i : i+1], Displays: g.Display.Peek(t)[i : i+1],
				})
			}
		}
	}
}
