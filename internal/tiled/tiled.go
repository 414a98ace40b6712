// Package tiled reads the orthogonal maps of the editor Tiled, in XML or JSON.
// It keeps tile layers and named objects. It passes over image layers,
// properties, tints, parallax, and the shapes that tiles collide by.
package tiled

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"math"
	"slices"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/limit"
)

// Limits of a map.
const (
	MaxSide    = 4096    // tiles each way
	MaxCells   = 8 << 20 // in all its layers
	maxLayers  = 1024    // of any type
	maxDepth   = 32      // of groups
	maxObjects = 1 << 16
	maxPoints  = 1 << 18 // of all its named objects
	maxFrames  = 1 << 17 // of all the tiles that it draws
	maxFiles   = 1024    // tilesets and templates
	farthest   = 1 << 20 // from Tiled's origin: a chunk in tiles, and all else in pixels
)

// A Map is what a game needs of a file. An infinite map is cut to the tiles that are painted.
type Map struct {
	Drawing
	// Objects are those that have a name, in the order of the file.
	Objects []Object

	bounds       image.Rectangle // in Tiled's own tiles
	tileLayers   []tileLayer
	objectLayers []string
}

// A setting is what a layer has from itself and from the groups that it is in.
type setting struct {
	names   []string // the outermost first
	hidden  bool
	opacity float64
	offset  fixed.Vec
}

type tileLayer struct {
	setting
	chunks []chunk
}

type reader struct {
	fsys fs.FS
	name string
	doc  mapDocument
	Map

	templates                                     map[string]*template
	entries                                       map[*tileset]map[uint32]*tileEntry
	cells, layers, objects, points, frames, files int // so far
}

// Read reads a map, and the tilesets and templates that it uses. The error names the file.
func Read(fsys fs.FS, name string) (*Map, error) {
	r := &reader{fsys: fsys, name: name, templates: map[string]*template{}, entries: map[*tileset]map[uint32]*tileEntry{}}
	if err := r.read(); err != nil {
		return nil, fmt.Errorf("the map %q %w", name, err)
	}
	m := r.Map // and not the rest of the reader
	return &m, nil
}

func (r *reader) read() error {
	doc := &r.doc
	if err := decode(r.fsys, r.name, doc); err != nil {
		return err
	}
	switch {
	case doc.Orientation == "":
		return errors.New("is no map of Tiled's: it has no orientation")
	case doc.Orientation != "orthogonal":
		return fmt.Errorf("is %.20q, and only an orthogonal map can be used", doc.Orientation)
	case min(doc.TileWidth, doc.TileHeight) < 1 || max(doc.TileWidth, doc.TileHeight) > limit.ImageSide:
		return fmt.Errorf("has tiles of %d × %d px, and they must be 1 to %d each way", doc.TileWidth, doc.TileHeight, limit.ImageSide)
	}
	r.TileWidth, r.TileHeight = doc.TileWidth, doc.TileHeight
	slices.SortStableFunc(doc.Tilesets, func(a, b tileset) int { return int(int64(a.FirstGID) - int64(b.FirstGID)) })
	if err := r.readLayers(doc.Layers, setting{opacity: 1}); err != nil {
		return err
	}
	if err := r.measure(); err != nil {
		return err
	}
	return r.draw()
}

func (r *reader) readLayers(layers []layer, group setting) error {
	for i := range layers {
		l := &layers[i]
		isGroup, isTiles := l.is("group", "group"), l.is("layer", "tilelayer")
		if !isGroup && !isTiles && !l.is("objectgroup", "objectgroup") {
			if l.XMLName.Local == "" && l.Type != "imagelayer" { // in XML other elements stand among the layers
				return inLayer(l.Name, fmt.Errorf("has the type %.40q, which is not known", l.Type))
			}
			continue
		}
		if r.layers++; r.layers > maxLayers || len(group.names) > maxDepth {
			return fmt.Errorf("passes the limit of %d layers, in groups %d deep", maxLayers, maxDepth)
		}
		s, err := group.with(l)
		switch {
		case err != nil:
		case isGroup:
			if err := r.readLayers(l.Layers, s); err != nil {
				return err
			}
		case isTiles:
			tiles := tileLayer{setting: s}
			tiles.chunks, err = r.decodeChunks(l)
			r.tileLayers = append(r.tileLayers, tiles)
		default:
			r.objectLayers = append(r.objectLayers, l.Name)
			err = r.readObjects(l.Objects, s.offset)
		}
		if err != nil {
			return inLayer(l.Name, err)
		}
	}
	return nil
}

func inLayer(name string, err error) error { return fmt.Errorf("has a layer %.80q that %w", name, err) }

func (s setting) with(l *layer) (setting, error) {
	offset, err := vec(l.OffsetX, l.OffsetY)
	s.names, s.offset = append(slices.Clip(s.names), l.Name), s.offset.Add(offset)
	s.hidden = s.hidden || l.Visible != nil && !*l.Visible
	if l.Opacity != nil && *l.Opacity < 1 {
		s.opacity *= max(*l.Opacity, 0)
	}
	return s, err
}

// measure finds the map's size, and moves the objects to be relative to its corner.
func (r *reader) measure() error {
	if r.doc.Infinite {
		for i := range r.tileLayers {
			for at := range r.tileLayers[i].painted {
				r.bounds = r.bounds.Union(image.Rect(at.X, at.Y, at.X+1, at.Y+1))
			}
		}
	}
	if r.bounds.Empty() {
		r.bounds.Max = image.Pt(r.doc.Width, r.doc.Height)
	}
	r.Columns, r.Rows = r.bounds.Dx(), r.bounds.Dy()
	if min(r.Columns, r.Rows) < 1 || max(r.Columns, r.Rows) > MaxSide {
		return fmt.Errorf("is %d × %d tiles, and must be 1 to %d each way", r.Columns, r.Rows, MaxSide)
	}
	if r.Columns*r.Rows > MaxCells/max(len(r.tileLayers), 1) {
		return errTooManyCells
	}
	corner := fixed.Pixels(r.bounds.Min.X*r.TileWidth, r.bounds.Min.Y*r.TileHeight)
	for _, o := range r.Objects {
		for i := range o.Points {
			o.Points[i] = o.Points[i].Sub(corner)
		}
	}
	return nil
}

// index returns which of the map's cells is at a place of Tiled's, or false if none is.
func (m *Map) index(at image.Point) (int, bool) {
	return (at.Y-m.bounds.Min.Y)*m.Columns + at.X - m.bounds.Min.X, at.In(m.bounds)
}

// vec is the same on every processor, since one product is rounded only once.
func vec(x, y float64) (fixed.Vec, error) {
	if !(math.Abs(x) <= farthest && math.Abs(y) <= farthest) {
		return fixed.Vec{}, fmt.Errorf("has the place or size %g, %g, and the limit is %d px", x, y, farthest)
	}
	const pixel = float64(fixed.Pixel)
	return fixed.Vec{X: fixed.Length(math.Round(x * pixel)), Y: fixed.Length(math.Round(y * pixel))}, nil
}
