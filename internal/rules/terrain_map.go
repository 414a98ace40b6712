package rules

import (
	"fmt"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/net/seen"
	"github.com/sortie-engine/sortie/net/wire"
)

// MapRules are those of a terrain.Map, whose fields of the same names they are.
type MapRules struct {
	At     fixed.Vec
	Speed  fixed.Speed
	Hidden bool
	Damage int
	Every  fixed.Duration
	Looks  []wire.Look
	// Objects are those of its file, by name.
	Objects map[string][]MapObject
}

// A Map is a terrain.Map in one world.
type Map struct {
	MapRules
	// Map is what the catalogue says of it.
	*wire.Map
	maps    *Maps
	readout *Readout
	crush   Hazard
	// At the age enters all of it has come on to the field, and at leaves it has gone.
	enters, leaves fixed.Duration
	most           int // copies on the field
}

// The most game time that a map may take to pass, which clients count in 32 bits,
// and the most copies of it that may follow one another across the field.
const (
	longestScroll = 86_400 * fixed.Second
	mostCopies    = 256
)

// Declare makes the map of a plugin that needs MapsPlugin. It is for Install.
func (ms *Maps) Declare(p ecs.Plugin, grid wire.Grid, r MapRules) *Map {
	g, field := ms.game, &ms.game.Field
	m := &Map{MapRules: r, Map: &wire.Map{Grid: grid, Start: r.At, Velocity: field.Ahead(-r.Speed)}, maps: ms, most: 1}
	if r.Speed != 0 {
		length, way := field.TurnSize(grid.Size()).X, field.TurnSize(field.Size).X
		m.Start = field.Place(field.Area(), fixed.Vec{X: way}, grid.Size()).Add(r.At)
		end := length + field.TurnBack(r.At).X
		m.enters, m.leaves = fixed.Duration(end/fixed.Length(r.Speed)), fixed.Duration((end+way)/fixed.Length(r.Speed))
		m.most = int(min(way/length+3, mostCopies))
		if m.leaves > longestScroll {
			panic(fmt.Errorf("at its Speed it takes %v to pass, and the limit is a day", m.leaves))
		}
	}
	g.Readouts.Declare(p, wire.Readout{Form: wire.FormMap, Map: m.Map}, false, ms.travel)
	m.readout = g.Readouts.Of(p)
	kind := m.readout.kind
	kind.archetype.Reserve(m.most)
	g.Kinds.SetLooks(kind, r.Looks)
	m.crush = Hazard{Kind: kind, Blow: Blow{Damage: r.Damage, Kind: kind}, Every: r.Every}
	ms.all = append(ms.all, m)
	return m
}

// MapOf returns the map that a plugin declared, and panics if the game lacks it.
func MapOf(w *ecs.World, p ecs.Plugin) *Map {
	readout := Of(w).Readouts.Of(p)
	for _, m := range Of(w).Terrain.Maps.all {
		if m.readout == readout {
			return m
		}
	}
	return nil
}

// Show puts a still map on the field, unless it is there, or sends in a copy of one that scrolls.
func (m *Map) Show() {
	ms, g := m.maps, m.maps.game
	ms.begin()
	ms.Placed()
	if m.readout.kind.Count() >= m.most {
		return
	}
	c := mapCopy{Map: m, entity: m.readout.Add(0)}
	for _, other := range ms.copies { // it joins one whose end came in during this tick
		if late := other.age - other.enters; m.Speed != 0 && other.Speed == m.Speed && late >= 0 && late < g.world.Delta() {
			c.age = late
		}
	}
	c.note()
	ms.copies = append(ms.copies, c)
	ms.place()
	m.evict(wire.Terrain{m.Place(c.age, 0)})
}

// evict moves the ships out of a map that has appeared on top of them.
func (m *Map) evict(grid wire.Terrain) {
	ships := &m.maps.game.Ships
	for _, s := range ships.All() {
		if s.Alive() && grid.Blocks(s.Pos, s.Size) {
			s.Pos, s.Step = ships.openPlace(s.Player, s.Pos), fixed.Vec{}
		}
	}
}

// Hide takes every copy of the map away.
func (m *Map) Hide() {
	ms := m.maps
	ms.begin()
	ms.Placed()
	for _, c := range ms.copies {
		if c.Map == m {
			ms.game.world.Remove(c.entity)
		}
	}
	ms.place()
}

// Newest returns the top-left corner of the copy that came last, and whether all
// of that has come in. With none on the field it reports false for ok.
func (m *Map) Newest() (corner fixed.Vec, entered, ok bool) {
	for i, grid := range m.maps.Placed() {
		if c := m.maps.copies[i]; c.Map == m {
			corner, entered, ok = grid.Pos, c.age >= m.enters, true
		}
	}
	return corner, entered, ok
}

// note stores a copy's age, and tells it to clients in numbers that change only with the game's speed.
func (c *mapCopy) note() {
	w := c.maps.game.world
	c.maps.travel.Get(c.entity).Age = c.age
	if c.Speed != 0 {
		values := c.readout.Values(c.entity)
		values[seen.ReadoutNumber], values[seen.ReadoutMax] = int32(c.age)-int32(w.Delta())*int32(w.Tick()), int32(w.Delta())
	}
}
