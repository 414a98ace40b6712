package rules

import (
	"cmp"
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/rules/sweep"
	"github.com/sortie-engine/sortie/net/wire"
)

// Maps keeps the maps of solid tiles that are on the field. Each is one entity,
// whose tiles are in the catalogue.
type Maps struct {
	*mapsState
	game   *Game
	all    []*Map
	travel ecs.Component[travel]

	// copies and placed list what is on the field, the oldest first. They are a
	// cache of the tables, and also have what the running system has spawned.
	copies []mapCopy
	placed wire.Terrain
	stale  bool
}

type mapsState struct {
	_ struct{} `save:"rules.maps"`

	Begun bool
}

// travel is on a map's entity.
type travel struct {
	_ struct{} `save:"rules.travel"`

	// Age is the game time for which it has moved.
	Age fixed.Duration
}

// A mapCopy is a map on the field. One that scrolls may be there several times.
type mapCopy struct {
	*Map
	entity ecs.Entity
	age    fixed.Duration
}

// MapsPlugin is needed by every map.
var MapsPlugin = ecs.NewPlugin("terrain-maps", 1, func(w *ecs.World) {
	g := Of(w)
	ms := &Maps{mapsState: ecs.State[mapsState](w), game: g, travel: ecs.Register[travel](w)}
	g.Terrain.Maps = ms
	w.OnRestore(func() { ms.stale = true })
	w.AddSystem(ecs.System{Name: "terrain-maps", Stage: ecs.Players, Before: []string{"players"}, Run: ms.scroll})
	w.AddSystem(ecs.System{Name: "terrain-crush", Stage: ecs.Collisions, After: []string{"collisions"}, Run: ms.crush})
	g.Hazards.Use()
})

// Placed returns the maps that are on the field. It is valid until one comes or goes.
func (ms *Maps) Placed() wire.Terrain {
	if ms == nil {
		return nil
	}
	if ms.stale {
		ms.gather()
	}
	return ms.placed
}

func (ms *Maps) gather() {
	ms.copies, ms.stale = ms.copies[:0], false
	for _, m := range ms.all {
		for _, t := range m.readout.Tables() {
			for i, e := range t.Entities() {
				ms.copies = append(ms.copies, mapCopy{m, e, ms.travel.Column(t)[i].Age})
			}
		}
	}
	ms.place()
}

// place puts the copies in the order that wire.Readings.Terrain gives clients.
func (ms *Maps) place() {
	w := ms.game.world
	ms.copies = slices.DeleteFunc(ms.copies, func(c mapCopy) bool { return !w.Alive(c.entity) })
	slices.SortFunc(ms.copies, func(a, b mapCopy) int {
		return cmp.Or(cmp.Compare(b.age, a.age), cmp.Compare(a.readout.kind.Name(), b.readout.kind.Name()), a.entity.Compare(b.entity))
	})
	ms.placed = ms.placed[:0]
	for _, c := range ms.copies {
		ms.placed = append(ms.placed, c.Place(c.age, w.Delta()))
	}
}

// begin shows the maps that are there from the start, before the first ship or tick.
func (ms *Maps) begin() {
	if ms == nil || ms.Begun {
		return
	}
	ms.Begun = true
	for _, m := range ms.all {
		if !m.Hidden {
			m.Show()
		}
	}
}

func (ms *Maps) scroll(*ecs.Rand) {
	ms.begin()
	ms.Placed()
	w := ms.game.world
	for i := range ms.copies {
		if c := &ms.copies[i]; c.Speed != 0 && c.age >= c.leaves {
			w.Remove(c.entity)
		} else if c.Speed != 0 {
			c.age += w.Delta()
			c.note()
		}
	}
	ms.place()
}

// crush hurts the ships that a moving map has pushed against something, and overrun.
func (ms *Maps) crush(*ecs.Rand) {
	g := ms.game
	for _, m := range ms.all {
		if m.Speed == 0 || g.Collisions.off {
			continue
		}
		for _, s := range g.Ships.All() {
			for i := range ms.Placed() {
				if ms.copies[i].Map == m && s.Alive() && ms.placed[i:i+1].Blocks(s.Pos, s.Size) {
					g.Hazards.Touch(s, m.crush)
					break
				}
			}
		}
	}
}

// first returns a missile's first meeting with a map, unless a barrier comes before it.
func (ms *Maps) first(f *sweep.Figure, barrier sweep.Find) sweep.Find {
	for i := range ms.Placed() {
		if find := f.MeetsGrid(ms.copies[i].entity, &ms.placed[i]); find.Found() && (!barrier.Found() || find.Before(barrier)) {
			barrier = find
		}
	}
	return barrier
}
