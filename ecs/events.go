package ecs

// A Queue holds one tick's events of type T. A system sees those emitted
// before it in the tick, and all can be read once the tick is over.
type Queue[T any] struct {
	world  *World
	events []T
	early  int // how many, at the end, were emitted after the tick
}

// Events returns the world's queue for events of type T.
func Events[T any](w *World) *Queue[T] {
	q := Resource[Queue[T]](w)
	if q.world == nil {
		q.world = w
		w.queues = append(w.queues, q)
	}
	return q
}

// Emit adds an event. One emitted between ticks belongs to the next tick.
// A queue holds twice the entity limit in a tick, and drops any more.
func (q *Queue[T]) Emit(event T) {
	if len(q.events) >= 2*q.world.entities.limit {
		return
	}
	q.events = append(q.events, event)
	if !q.world.stepping {
		q.early++
	}
}

// All returns this tick's events in order. They are valid until the next tick.
func (q *Queue[T]) All() []T { return q.events[:len(q.events)-q.early] }

func (q *Queue[T]) expire() {
	if n := len(q.events); n > 0 {
		q.events, q.early = append(q.events[:0], q.events[n-q.early:]...), 0
	}
}
