package delta

// A pool holds what only some entities have. They refer to it by a handle,
// which is 0 for none.
type pool[T any] struct {
	items []T
	free  []int32
}

// at returns a handle's item, or nil. It is valid until the next take.
func (p *pool[T]) at(handle int32) *T {
	if handle == 0 {
		return nil
	}
	return &p.items[handle-1]
}

// take returns a handle's item. If it has none, it is given one of zeros.
func (p *pool[T]) take(handle *int32) *T {
	var zero T
	switch n := len(p.free); {
	case *handle != 0:
	case n > 0:
		*handle, p.free = p.free[n-1], p.free[:n-1]
		p.items[*handle-1] = zero
	default:
		p.items = append(p.items, zero)
		*handle = int32(len(p.items))
	}
	return p.at(*handle)
}

// drop gives up a handle's item, if it has one.
func (p *pool[T]) drop(handle *int32) {
	if *handle != 0 {
		p.free, *handle = append(p.free, *handle), 0
	}
}

func (p *pool[T]) len() int { return len(p.items) - len(p.free) }

func (p *pool[T]) reset() { p.items, p.free = p.items[:0], p.free[:0] }
