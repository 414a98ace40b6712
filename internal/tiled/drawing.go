package tiled

import (
	"cmp"
	"fmt"
	"sort"
	"strings"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/assetfs"
	"github.com/sortie-engine/sortie/internal/limit"
	"github.com/sortie-engine/sortie/net/wire"
)

// A Drawing is the layers of a map that show. The page gets it as JSON. Its
// lengths are in the pixels of the file.
type Drawing struct {
	Columns, Rows, TileWidth, TileHeight int
	// Tiles are those that the layers use.
	Tiles []Tile
	// Layers are the farthest first.
	Layers []Layer
}

// A Layer has a cell for each tile of the map, row by row: 0 for none, or else
// 8 × (1 + its index in Tiles), plus its flips.
type Layer struct {
	Cells     []uint32
	Opacity   float64
	Left, Top float64 // its offset
}

// The flips of a cell. The diagonal one, which swaps x and y, is done first.
const (
	FlipDiagonal = 1 << iota
	FlipVertical
	FlipHorizontal

	flipBits = 3
	gidMask  = 1<<28 - 1 // of a cell in a file, whose top three bits are its flips
)

// A Tile is drawn with its bottom-left corner at its cell's, moved by Left and Top.
type Tile struct {
	Left, Top, Width, Height float64
	// Frames are several if it is animated.
	Frames []Frame
}

// A Frame is a part of one of the game's assets.
type Frame struct {
	Image string
	// Clear, unless empty, is a colour of the Image that is not drawn, as RRGGBB.
	Clear string
	wire.Frame
}

func (r *reader) draw() error {
	numbers := map[uint32]uint32{} // of the Tiles, from 1, by gid
	for _, l := range r.tileLayers {
		if l.hidden || l.opacity == 0 {
			continue
		}
		drawn := Layer{make([]uint32, r.Columns*r.Rows), l.opacity, l.offset.X.Pixels(), l.offset.Y.Pixels()}
		for at, cell := range l.painted {
			gid := cell & gidMask
			if numbers[gid] == 0 {
				tile, err := r.tile(gid)
				if err != nil {
					return inLayer(l.names[len(l.names)-1], fmt.Errorf("at %d, %d %w", at.X, at.Y, err))
				}
				r.Tiles = append(r.Tiles, tile)
				numbers[gid] = uint32(len(r.Tiles))
			}
			if i, ok := r.index(at); ok {
				drawn.Cells[i] = numbers[gid]<<flipBits | cell>>(32-flipBits)
			}
		}
		r.Layers = append(r.Layers, drawn)
	}
	return nil
}

// tilesetOf returns the tileset that has a tile, and the tile's id in it.
func (r *reader) tilesetOf(gid uint32) (*tileset, uint32, error) {
	sets := r.doc.Tilesets
	i := sort.Search(len(sets), func(i int) bool { return sets[i].FirstGID > gid }) - 1
	if i < 0 {
		return nil, 0, fmt.Errorf("uses tile %d, which is in no tileset", gid)
	}
	return &sets[i], gid - sets[i].FirstGID, r.open(&sets[i], r.name)
}

// open reads a tileset that is in a file of its own. One that is never used need not be there.
func (r *reader) open(set *tileset, user string) error {
	if set.file != "" || set.Source == "" {
		set.file = cmp.Or(set.file, user)
		return nil
	}
	first, name := set.FirstGID, assetfs.Beside(user, set.Source)
	err := r.decodeOther("tileset", name, set)
	set.FirstGID, set.file = first, name
	return err
}

func (r *reader) decodeOther(what, name string, into any) error {
	if r.files++; r.files > maxFiles {
		return fmt.Errorf("passes the limit of %d tilesets and templates", maxFiles)
	}
	if err := decode(r.fsys, name, into); err != nil {
		return fmt.Errorf("uses the %s %.200q, which %w", what, name, err)
	}
	return nil
}

func (r *reader) entry(set *tileset, id uint32) *tileEntry {
	if r.entries[set] == nil {
		r.entries[set] = map[uint32]*tileEntry{}
		for i := range set.Tiles {
			r.entries[set][set.Tiles[i].ID] = &set.Tiles[i]
		}
	}
	return cmp.Or(r.entries[set][id], &tileEntry{})
}

func (r *reader) tile(gid uint32) (Tile, error) {
	set, id, err := r.tilesetOf(gid)
	if err != nil {
		return Tile{}, err
	}
	still, err := r.frame(set, id)
	if err != nil {
		return Tile{}, err
	}
	t := Tile{Left: float64(set.TileOffset.X), Top: float64(set.TileOffset.Y), Width: float64(still.W), Height: float64(still.H)}
	if set.RenderSize == "grid" {
		t.fit(float64(r.TileWidth), float64(r.TileHeight), set.FillMode == "preserve-aspect-fit")
	}
	for _, step := range r.entry(set, id).Animation {
		f, err := r.frame(set, step.TileID)
		if err != nil {
			return t, err
		}
		f.Time = fixed.Duration(max(step.Duration, 1)) * fixed.Millisecond
		t.Frames = append(t.Frames, f)
	}
	if t.Frames == nil {
		t.Frames = []Frame{still}
	}
	return t, nil
}

// fit gives a tile the size of its cell, or centres it there as large as its proportions allow.
func (t *Tile) fit(width, height float64, proportional bool) {
	if scale := min(width/t.Width, height/t.Height); proportional {
		t.Width, t.Height = t.Width*scale, t.Height*scale
		t.Left, t.Top = t.Left+(width-t.Width)/2, t.Top-(height-t.Height)/2
	} else {
		t.Width, t.Height = width, height
	}
}

// frame returns where a tile is: in the tileset's one picture, or in its own.
func (r *reader) frame(set *tileset, id uint32) (Frame, error) {
	if r.frames++; r.frames > maxFrames {
		return Frame{}, fmt.Errorf("passes the limit of %d different tiles and frames", maxFrames)
	}
	var f Frame
	p := set.merged()
	if p.Image == "" {
		e := r.entry(set, id)
		p = e.merged()
		f.Frame = wire.Frame{X: e.X, Y: e.Y, W: cmp.Or(e.Width, p.ImageWidth, set.TileWidth), H: cmp.Or(e.Height, p.ImageHeight, set.TileHeight)}
	} else if within(set.Margin, set.Spacing, set.TileWidth-1, set.TileHeight-1) {
		across, down := set.TileWidth+set.Spacing, set.TileHeight+set.Spacing
		columns := cmp.Or(set.Columns, (p.ImageWidth-set.Margin+set.Spacing)/across)
		if columns < 1 {
			return f, fmt.Errorf("uses the tileset %.80q, which does not say how wide it is: save it with Tiled", set.Name)
		}
		f.Frame = wire.Frame{X: set.Margin + int(id)%columns*across, Y: set.Margin + int(id)/columns*down, W: set.TileWidth, H: set.TileHeight}
	}
	if p.Image == "" || !within(f.X, f.Y, f.W-1, f.H-1) {
		return f, fmt.Errorf("uses tile %d of the tileset %.80q, which has no picture for it in a file", id, set.Name)
	}
	f.Width, f.Height = f.W, f.H
	f.Image, f.Clear = assetfs.Beside(set.file, p.Image), strings.TrimPrefix(p.TransparentColor, "#")
	if max(len(f.Image), len(f.Clear)) > limit.TextLength {
		return f, fmt.Errorf("uses the picture %.40q, whose path or colour is over the limit of %d bytes", f.Image, limit.TextLength)
	}
	return f, nil
}

// within reports whether lengths could be those of a picture.
func within(lengths ...int) bool {
	for _, n := range lengths {
		if n < 0 || n > farthest {
			return false
		}
	}
	return true
}

// merged returns the picture with what XML says of it in the fields for JSON.
func (p picture) merged() picture {
	if x := p.XML; x.Source != "" {
		p.Image, p.ImageWidth, p.ImageHeight, p.TransparentColor = x.Source, x.Width, x.Height, x.Transparent
	}
	return p
}
