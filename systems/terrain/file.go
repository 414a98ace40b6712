package terrain

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/assetfs"
	"github.com/sortie-engine/sortie/internal/buildtag"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/internal/tiled"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems/script"
)

// Mark stands for the objects of a name in the map's File. It is for the options
// On and OnEach and the path Along of a script, and a name that the file lacks
// then stops the program at start-up.
func (m *Map) Mark(name string) script.Mark { return script.Mark{Map: m, Name: norm.NFC.String(name)} }

// Areas returns where on the field the objects of a name in the map's File are,
// in the order of the file. The area of a point has no size.
func (m *Map) Areas(w *ecs.World, name string) []fixed.Rect {
	objects, corner := rules.FindMark(w, m.Mark(name))
	areas := make([]fixed.Rect, len(objects))
	for i, o := range objects {
		areas[i] = fixed.Rect{Min: corner.Add(o.Area.Min), Max: corner.Add(o.Area.Max)}
	}
	return areas
}

// A plan is what a map's Rows or File come to. Worlds share it, and never change it.
type plan struct {
	grid    wire.Grid
	objects map[string][]rules.MapObject
	drawing *assetfs.Made
	from    *fs.FS
}

// plan reads a File only for the first world of a game.
func (m *Map) plan(assets *fs.FS) (p *plan, err error) {
	if m.File == "" {
		grid, err := m.grid()
		return &plan{grid: grid}, err
	}
	if assets == nil {
		return nil, errors.New("its File is among the Assets of a game.Design, so give that as a plugin too")
	}
	if p = m.read.Load(); p == nil || p.from != assets {
		if p, err = m.readFile(assets); err == nil {
			m.read.Store(p)
		}
	}
	return p, err
}

func (m *Map) readFile(assets *fs.FS) (*plan, error) {
	if !buildtag.HasTiled {
		return nil, buildtag.Tiled.Missing()
	}
	buildtag.Tiled.Use()
	if err := rules.CheckText("File", m.File); err != nil {
		return nil, err
	}
	file, err := tiled.Read(*assets, m.File)
	if err != nil {
		return nil, err
	}
	p := &plan{from: assets, objects: map[string][]rules.MapObject{}}
	own := fixed.Pixels(file.TileWidth, file.TileHeight)
	if p.grid, err = newGrid(file.Columns, file.Rows, cmp.Or(m.Tile, own)); err != nil {
		return nil, fmt.Errorf("with the map %q, %w", m.File, err)
	}
	if err := file.Solid(m.Solid, p.grid.Set); err != nil {
		return nil, fmt.Errorf("the map %q %w", m.File, err)
	}
	for _, o := range file.Objects {
		object, ok := scaled(o.Points, own, p.grid.Tile)
		if !ok {
			return nil, fmt.Errorf("the map %q has an object %.80q that is more than %d px from its corner", m.File, o.Name, farthestObject/fixed.Pixel)
		}
		name := norm.NFC.String(o.Name)
		p.objects[name] = append(p.objects[name], object)
	}
	if len(file.Layers) > 0 {
		p.drawing = forThePage(m.File, file.Drawing)
	}
	return p, nil
}

const farthestObject = 1_000_000 * fixed.Pixel

// scaled makes an object of points that were drawn on tiles of another size.
func scaled(points []fixed.Vec, from, to fixed.Vec) (o rules.MapObject, ok bool) {
	scale := func(n, from, to fixed.Length) fixed.Length { return n/from*to + n%from*to/from }
	for _, p := range points {
		p = fixed.Vec{X: scale(p.X, from.X, to.X), Y: scale(p.Y, from.Y, to.Y)}
		if max(p.X, p.Y, -p.X, -p.Y) > farthestObject {
			return o, false
		}
		o.Points = append(o.Points, p)
	}
	o.Points = slices.Compact(o.Points)
	o.Area, o.Along = fixed.Rect{Min: o.Points[0], Max: o.Points[0]}, []fixed.Length{0}
	for i, p := range o.Points[1:] {
		o.Area, o.Along = o.Area.Union(fixed.Rect{Min: p, Max: p}), append(o.Along, o.Along[i]+p.Sub(o.Points[i]).Len())
	}
	return o, true
}

// forThePage returns the layers as an asset, which a browser fetches once and
// other clients never: JSON, compressed with zlib.
func forThePage(name string, d tiled.Drawing) *assetfs.Made {
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	_ = json.NewEncoder(w).Encode(d) // finite numbers, to memory
	_ = w.Close()
	made := &assetfs.Made{Name: name, Content: packed.Bytes(), Pictures: map[string]image.Point{}}
	for _, tile := range d.Tiles {
		for _, f := range tile.Frames {
			size := made.Pictures[f.Image]
			made.Pictures[f.Image] = image.Pt(max(size.X, f.X+f.W), max(size.Y, f.Y+f.H))
		}
	}
	return made
}
