package fixed

// A Rect is the area from its top-left corner Min to its bottom-right corner Max.
type Rect struct{ Min, Max Vec }

// Size returns the area's width and height.
func (r Rect) Size() Vec { return r.Max.Sub(r.Min) }

// Center returns the middle of the area.
func (r Rect) Center() Vec { return r.Min.Add(r.Size().Half()) }

// Contains reports whether a point is in the area or on its edge.
func (r Rect) Contains(p Vec) bool {
	return p.X >= r.Min.X && p.X <= r.Max.X && p.Y >= r.Min.Y && p.Y <= r.Max.Y
}

// Union returns the least area that holds both r and o.
func (r Rect) Union(o Rect) Rect {
	return Rect{Vec{min(r.Min.X, o.Min.X), min(r.Min.Y, o.Min.Y)}, Vec{max(r.Max.X, o.Max.X), max(r.Max.Y, o.Max.Y)}}
}

// Keep returns the place nearest to pos at which a box of a size lies within the area.
func (r Rect) Keep(pos, size Vec) Vec {
	return Vec{min(max(pos.X, r.Min.X), r.Max.X-size.X), min(max(pos.Y, r.Min.Y), r.Max.Y-size.Y)}
}
