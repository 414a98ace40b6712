package fixed

// A Vec is a position, a size or a displacement. The origin is the field's
// top-left corner and y grows downwards.
type Vec struct{ X, Y Length }

// Add returns v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y} }

// Sub returns v - w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y} }
