package ecs

import (
	"fmt"
	"reflect"
	"unsafe"

	"github.com/sortie-engine/sortie/ecs/internal/plain"
)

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
	if len(q.events) == 0 {
		q.world.busyQueues = append(q.world.busyQueues, q)
	}
	q.events = append(q.events, event)
	if !q.world.stepping {
		q.early++
	}
}

// All returns this tick's events in order. They are valid until the next tick.
func (q *Queue[T]) All() []T { return q.events[:len(q.events)-q.early] }

func (q *Queue[T]) expire() bool {
	if q.early == 0 {
		q.events = q.events[:0]
		return false
	}
	q.events, q.early = append(q.events[:0], q.events[len(q.events)-q.early:]...), 0
	return true
}

// A queue is a Queue of any type.
type queue interface {
	// expire drops the last tick's events, and reports whether any others are left.
	expire() bool
	eventType() reflect.Type
	// waiting returns the events that were emitted since the last tick.
	waiting() (first unsafe.Pointer, n int)
	// reset leaves n zero events waiting, and no others.
	reset(n int) (first unsafe.Pointer)
	checkCopy() error
	copyTo(w *World)
}

func (q *Queue[T]) eventType() reflect.Type { return reflect.TypeFor[T]() }

func (q *Queue[T]) waiting() (unsafe.Pointer, int) {
	return unsafe.Pointer(unsafe.SliceData(q.events[len(q.events)-q.early:])), q.early
}

func (q *Queue[T]) reset(n int) unsafe.Pointer {
	q.events, q.early = append(q.events[:0], make([]T, n)...), n
	return unsafe.Pointer(unsafe.SliceData(q.events))
}

func (q *Queue[T]) checkCopy() error {
	if q.early > 0 && mayPointIntoWorld(q.eventType()) {
		return fmt.Errorf("an event of type %v, which holds a pointer, waits for the next tick: copy the world after that", q.eventType())
	}
	return nil
}

func (q *Queue[T]) copyTo(w *World) {
	if q.early > 0 {
		to := Events[T](w)
		to.events, to.early = append(to.events, q.events[len(q.events)-q.early:]...), q.early
	}
}

func isPlain(t reflect.Type) bool {
	_, err := plain.Of(t)
	return err == nil
}

// mayPointIntoWorld says whether t holds more than plain data and strings.
func mayPointIntoWorld(t reflect.Type) bool {
	if t.Kind() != reflect.Struct {
		return t.Kind() != reflect.String && !isPlain(t)
	}
	for f := range t.Fields() {
		if mayPointIntoWorld(f.Type) {
			return true
		}
	}
	return false
}

// eventSchema describes a queue's events. Those that are not plain have no fields.
func eventSchema(q queue) *plain.Schema {
	if !isPlain(q.eventType()) {
		return &plain.Schema{Name: q.eventType().String()}
	}
	return plain.SchemaOf(q.eventType())
}
