package terrain

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/limit"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems/script"
)

// A Map declares solid terrain, and a pointer to it is a plugin. Ships slide along
// it, shots and beams end at it, and what would be born in it is born beside it.
// It holds the enemies that Chase or have a Spacing, and others fly over it.
//
// It is on the field from the start, unless it is Hidden or a script has its
// Scroll. Whatever its size, it is one entity. It needs a Name, and Rows or a File.
type Map struct {
	// Name and Version are as in an enemy.Kind.
	Name    string
	Version int
	// Rows are its tiles as they lie on the field, whatever the game's Forward: '#'
	// is solid, and '.' or a space is open, as is the end of a short row. Lines
	// and Cave make rows. A map has up to 4,096 tiles each way, and 1,048,576 in all.
	Rows []string
	// File, in place of Rows, names an orthogonal map of the editor Tiled among the
	// game's assets, in XML or JSON. Its visible tile layers are drawn behind all
	// else on the field, and its named objects are Marks. An infinite map is cut to
	// the tiles that are painted. Image layers, properties, tints, parallax and the
	// tiles' own collision shapes are passed over.
	File string
	// Solid names the File's layer, or group of layers, whose tiles are solid, even
	// if it is hidden. By default it is the one named "solid", if there is one.
	Solid string
	// Tile is the size of one tile, from 8 to 1,000 px each way. If zero it is the
	// File's, or else 60 × 60 px. A File is scaled to it, with its objects.
	Tile fixed.Vec
	// Looks draw the solid tiles, as those of a Wall draw its blocks. With a File they
	// only stand in until its pictures have come.
	Looks []Look

	// Speed, unless zero, scrolls it backwards, at 10 to 3,000 px/s.
	Speed fixed.Speed
	// At moves it from its usual place. That is the field's top-left corner or,
	// for one that scrolls, just ahead of the field.
	At fixed.Vec
	// Hidden keeps it off the field until it is shown.
	Hidden bool
	// Damage is what a ship takes when the map scrolls over it because it has
	// nowhere left to go, again after each Every: 20 and 0.5 s if zero. Both can be
	// tuned under [map.NAME].
	Damage int
	Every  fixed.Duration

	read atomic.Pointer[plan] // of the File
}

type crushing struct {
	Damage int            `tune:"damage" help:"health lost by being crushed" min:"0"`
	Every  fixed.Duration `tune:"every" help:"least time between such losses" min:"0.01"`
}

// Info implements ecs.Plugin.
func (m *Map) Info() ecs.PluginInfo {
	return ecs.PluginInfo{Name: rules.PluginName("map", m.Name), Version: m.Version, Needs: []ecs.Plugin{rules.MapsPlugin}}
}

// Install implements ecs.Plugin.
func (m *Map) Install(w *ecs.World) {
	g := rules.Of(w)
	p, err := m.plan(g.Assets)
	if err := cmp.Or(m.check(), err); err != nil {
		panic(err)
	}
	looks := slices.Clone(orGrey(m.Looks))
	for i := range looks {
		looks[i].Tiled, looks[i].Size = true, p.grid.Tile
	}
	crush := crushing{cmp.Or(m.Damage, 20), cmp.Or(m.Every, 500*fixed.Millisecond)}
	if m.Speed != 0 {
		crush = ecs.Tune(w, "map."+m.Name, crush)
	}
	declared := g.Terrain.Maps.Declare(m, p.grid, rules.MapRules{
		At: m.At, Speed: m.Speed, Hidden: m.Hidden, Damage: crush.Damage, Every: crush.Every, Looks: looks, Objects: p.objects,
	})
	if p.drawing != nil {
		declared.Drawing, g.Made = p.drawing.Name, append(g.Made, p.drawing)
	}
}

func (m *Map) check() error {
	switch {
	case m.Speed != 0 && (m.Speed < 10*fixed.PixelPerSecond || m.Speed > 3000*fixed.PixelPerSecond):
		return errors.New("its Speed must be 0, or 10 to 3000 px/s, as in 120 * fixed.PixelPerSecond")
	case min(m.At.X, m.At.Y) < -100_000*fixed.Pixel || max(m.At.X, m.At.Y) > 100_000*fixed.Pixel:
		return errors.New("its At must be within 100000 px each way")
	case m.At != fixed.Vec{} && m.At.Shorter(fixed.Vec{X: fixed.Pixel / 4}):
		return errors.New("its At is far less than a pixel: write it as in fixed.Pixels(120, 60)")
	case m.File != "" && m.Rows != nil:
		return errors.New("it has both Rows and a File")
	case m.File == "" && m.Solid != "":
		return errors.New("its Solid names a layer, and so needs a File")
	case len(m.Looks) == 2 || len(m.Looks) > 3:
		return fmt.Errorf("it has %d Looks, and must have one or three", len(m.Looks))
	}
	return nil
}

func (m *Map) grid() (wire.Grid, error) {
	columns, err := measure(m.Rows)
	if err != nil {
		return wire.Grid{}, fmt.Errorf("in its Rows, %w", err)
	}
	g, err := newGrid(columns, len(m.Rows), cmp.Or(m.Tile, fixed.Pixels(60, 60)))
	if err != nil {
		return g, fmt.Errorf("with its Rows, %w", err)
	}
	for y, row := range m.Rows {
		for x := range len(row) {
			if row[x] == '#' {
				g.Set(x, y)
			}
		}
	}
	return g, nil
}

// newGrid returns a grid of open tiles, if that is within the limits.
func newGrid(columns, rows int, tile fixed.Vec) (g wire.Grid, err error) {
	switch {
	case min(columns, rows) < 1 || max(columns, rows) > limit.MapSide || columns*rows > limit.MapTiles:
		return g, fmt.Errorf("it is %d by %d tiles, and must be 1 to %d each way and at most %d in all", columns, rows, limit.MapSide, limit.MapTiles)
	case min(tile.X, tile.Y) < 8*fixed.Pixel || max(tile.X, tile.Y) > limit.TileSide*fixed.Pixel:
		return g, fmt.Errorf("its Tile must be 8 to %d px each way, as in fixed.Pixels(60, 60)", limit.TileSide)
	}
	return wire.Grid{Columns: columns, Rows: rows, Tile: tile, Solid: make([]byte, (columns*rows+7)/8)}, nil
}

// Show puts the map on the field, or sends it in if it scrolls. A ship that it
// covers moves to the nearest open place. In a script, that is Show(m).
func (m *Map) Show(w *ecs.World) { rules.MapOf(w, m).Show() }

// Hide takes the map off the field, as when a gate opens.
func (m *Map) Hide(w *ecs.World) { rules.MapOf(w, m).Hide() }

// Scroll is a step that sends in a map with a Speed, and ends when all of it has
// come in. So maps of one Speed join end to end, and a Loop makes one endless.
func (m *Map) Scroll() script.Step {
	return script.Seq(
		script.Call(func(a script.Actor) { m.Show(a.World()) }, scrolled{m}),
		script.Until(script.When(func(a script.Actor) bool {
			_, entered, ok := rules.MapOf(a.World(), m).Newest()
			return entered || !ok
		})),
	)
}

// scrolled is the plugin that leaves a map's coming to a script.
type scrolled struct{ *Map }

func (s scrolled) Info() ecs.PluginInfo {
	return ecs.PluginInfo{Name: rules.PluginName("run", s.Name), Needs: []ecs.Plugin{s.Map}}
}

func (s scrolled) Install(w *ecs.World) {
	if s.Speed == 0 {
		panic(fmt.Errorf("the map %q has a Scroll, and so needs a Speed", s.Name))
	}
	rules.MapOf(w, s.Map).Hidden = true
}
