package rules

import (
	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/legacy"
	"github.com/sortie-engine/sortie/internal/rules/sweep"
	"github.com/sortie-engine/sortie/net/wire"
)

// maxRings is how many strides from a place another is looked for.
const maxRings = 128

// nearestPlace returns the place nearest to pos that suits, of those that are
// whole strides away from it and keep a box of a size in an area. With none it returns pos.
func nearestPlace(pos, size, stride fixed.Vec, area fixed.Rect, suits func(fixed.Vec) bool) (best fixed.Vec, found bool) {
	try := func(x, y fixed.Length) {
		off := fixed.Vec{X: x * stride.X, Y: y * stride.Y}
		at := pos.Add(off)
		if area.Keep(at, size) == at && (!found || off.Shorter(best.Sub(pos))) && suits(at) {
			best, found = at, true
		}
	}
	best = pos
	try(0, 0)
	for ring := fixed.Length(1); ring <= maxRings; ring++ {
		if found && best.Sub(pos).Len() <= ring*min(stride.X, stride.Y) {
			break
		}
		for i := -ring; i < ring; i++ {
			try(-i, ring)
			try(ring, i)
			try(i, -ring)
			try(-ring, -i)
		}
	}
	return best, found
}

// Open returns the place nearest to pos where a box is in no solid tile. It is
// no further off the field than pos is.
func (t *Terrain) Open(pos, size fixed.Vec) fixed.Vec {
	if !t.Maps.Placed().Blocks(pos, size) {
		return pos
	}
	return t.openIn(t.game.Field.Area().Union(fixed.Rect{Min: pos, Max: pos.Add(size)}), pos, size)
}

func (t *Terrain) openIn(area fixed.Rect, pos, size fixed.Vec) fixed.Vec {
	grids := t.Maps.Placed()
	// Of the places that are half a tile apart, one suits every gap that is wide enough, if they start on a tile's edge.
	stride, off := grids[0].Tile.Half(), pos.Sub(grids[0].Pos)
	from := pos.Sub(fixed.Vec{X: off.X % stride.X, Y: off.Y % stride.Y})
	if place, found := nearestPlace(from, size, stride, area, func(at fixed.Vec) bool { return !grids.Blocks(at, size) }); found {
		return place
	}
	return pos
}

// birthplace returns where a player's ship joins or returns: at its start or, if
// a wall is there or about to be, at the nearest open place.
func (f *Ships) birthplace(id wire.PlayerID) fixed.Vec {
	if f.game.Legacy.Keeps(legacy.StartsAnywhere) {
		return f.start(id)
	}
	pos := f.openPlace(id, f.ownStart(id))
	if f.game.Field.Camera != nil { // the others may have flown on since the camera moved
		pos = f.bounds(id).Keep(pos, f.kind.Size())
	}
	return pos
}

// openPlace returns pos, or else the nearest place that no wall reaches within
// a second. Failing that it takes one that is open now.
func (f *Ships) openPlace(id wire.PlayerID, pos fixed.Vec) fixed.Vec {
	g, size := f.game, f.kind.Size()
	second, stride := fixed.Length(fixed.Second/g.world.Delta()), max(min(size.X, size.Y)/2, 8*fixed.Pixel)
	if g.Terrain.clear(pos, size, second) {
		return pos
	}
	for _, ticks := range [...]fixed.Length{second, 0} {
		place, found := nearestPlace(pos, size, fixed.Vec{X: stride, Y: stride}, f.game.Field.View(), func(at fixed.Vec) bool {
			return g.Terrain.clear(at, size, ticks) && !f.taken(id, at)
		})
		if found {
			return place
		}
	}
	return pos
}

// taken reports whether another player's living ship is in the way of one at pos.
func (f *Ships) taken(id wire.PlayerID, pos fixed.Vec) bool {
	for _, s := range f.All() {
		if s.Player != id && s.Alive() && overlap(pos, s.Pos, s.Size) {
			return true
		}
	}
	return false
}

// ownStart is start, but a start that overlaps an earlier player's, as
// those do which the field's edge has stopped, moves to a place beside it.
func (f *Ships) ownStart(id wire.PlayerID) fixed.Vec {
	size := f.kind.Size()
	var starts [256]fixed.Vec
	for n := range id {
		starts[n], _ = nearestPlace(f.start(n+1), size, size.Add(size.Half()), f.game.Field.View(), func(at fixed.Vec) bool {
			for _, earlier := range starts[:n] {
				if overlap(at, earlier, size) {
					return false
				}
			}
			return true
		})
	}
	return starts[id-1]
}

func overlap(a, b, size fixed.Vec) bool {
	return sweep.Touch(&components.Body{Pos: a, Size: size}, &components.Body{Pos: b, Size: size})
}
