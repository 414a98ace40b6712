package delta

// A ring is a queue whose elements keep their numbers, which wrap.
type ring[T any] struct {
	items      []T    // a power of two long
	tail, head uint32 // it holds the numbers after tail, up to head
}

func (r *ring[T]) len() int { return int(r.head - r.tail) }

func (r *ring[T]) at(n uint32) *T { return &r.items[int(n)&(len(r.items)-1)] }

// push adds an element and returns its number.
func (r *ring[T]) push(v T) uint32 {
	if r.len() == len(r.items) {
		old := *r
		r.items = make([]T, max(16, 2*len(old.items)))
		for n := r.tail + 1; n != r.head+1; n++ {
			*r.at(n) = *old.at(n)
		}
	}
	r.head++
	*r.at(r.head) = v
	return r.head
}
