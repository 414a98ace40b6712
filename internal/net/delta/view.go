package delta

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
)

// Limits on what a peer can make the other end keep.
const (
	maxEntities   = 2_100_000 // the most missiles and the most others
	maxSpans      = 1024
	maxHeldEvents = maxLog
)

// ErrOld is returned for a snapshot that a newer one has overtaken.
var ErrOld = errors.New("the snapshot is older than the view")

// A View is a client's copy of one match's published state.
type View struct {
	catalogue  *wire.Catalogue
	copies     copies
	started    bool
	tick, head uint32 // the newest seen
	complete   uint32
	covered    coverage
	held       []heldEvent // waiting for earlier positions, in order
}

type heldEvent struct {
	position uint32
	event    wire.Event
}

// NewView returns the view of a match that has had no state yet.
func NewView(catalogue *wire.Catalogue) *View {
	return &View{catalogue: catalogue, copies: newCopies(catalogue)}
}

// Started says whether the view has had a state.
func (v *View) Started() bool { return v.started }

// Complete says whether the view equals the published state at its tick, but
// for the motion of loose entities, which is only near it.
func (v *View) Complete() bool { return v.started && v.covered.through == v.head }

// Completed returns the log position at which the view was last complete.
func (v *View) Completed() uint32 { return v.complete }

// Reset replaces the view with a state, and says whether events were lost.
func (v *View) Reset(s *proto.State) (gap bool, err error) {
	if !v.started {
		v.covered.reset(s.From)
	}
	gap = proto.After(s.From, v.covered.through)
	v.started, v.tick, v.head = true, s.Tick, s.Head()
	v.copies.reset()
	err = v.apply(&s.Delta)
	v.covered.reset(v.head)
	v.complete = v.head
	return gap, err
}

// Apply applies a snapshot to a view that has started. After any error but
// ErrOld the view is wrong, and needs a state.
func (v *View) Apply(s *proto.Snapshot) error {
	if proto.After(v.tick, s.Tick) || proto.After(v.head, s.Head()) {
		return ErrOld
	}
	if s.Tick-v.tick > maxTrajectoryAge && v.copies.trajectories.len() > 0 {
		return errors.New("the view is too old to step its bullets")
	}
	v.tick, v.head = s.Tick, s.Head()
	if err := v.apply(&s.Delta); err != nil {
		return err
	}
	if len(v.covered.beyond) < maxSpans || !proto.After(s.From, v.covered.through) {
		v.covered.add(span{s.From, s.From + s.Span})
	} else {
		return errors.New("too many pieces are missing")
	}
	if !v.Complete() {
		return nil
	}
	v.complete = v.head
	if s.HasChecksum && s.Checksum != v.copies.checksum(v.tick) {
		return fmt.Errorf("the checksum at tick %d differs", s.Tick)
	}
	return nil
}

func (v *View) apply(d *proto.Delta) error {
	if err := v.copies.apply(d.Changes, v.tick); err != nil {
		return err
	}
	for i := range d.Events {
		if err := v.hold(d, &d.Events[i]); err != nil {
			return err
		}
	}
	return nil
}

// hold keeps an event that is new, until TakeEvents.
func (v *View) hold(d *proto.Delta, e *proto.Event) error {
	offset, name := e[proto.EventOffset], e[proto.EventName]
	if offset < 1 || offset > int64(d.Span) || name < 0 || name >= int64(len(v.catalogue.Events)) || len(v.held) == maxHeldEvents {
		return errors.New("an event is out of range")
	}
	position := d.From + uint32(offset)
	at, found := slices.BinarySearchFunc(v.held, position, func(h heldEvent, n uint32) int {
		return cmp.Compare(int32(h.position-n), 0)
	})
	if found || v.covered.has(position) {
		return nil
	}
	v.held = slices.Insert(v.held, at, heldEvent{position, wire.Event{
		Name:   v.catalogue.Events[name],
		Tick:   v.tick - uint32(e[proto.EventAge]),
		Entity: uint32(e[proto.EventEntity]),
		Kind:   uint16(e[proto.EventKind]),
		Player: wire.PlayerID(e[proto.EventPlayer]),
		Pos:    fixed.Vec{X: fixed.Length(e[proto.EventX]) * fixed.Pixel, Y: fixed.Length(e[proto.EventY]) * fixed.Pixel},
		Value:  int32(e[proto.EventValue]),
	}})
	return nil
}

// TakeEvents appends the events that are due to dst: each once, and in order.
func (v *View) TakeEvents(dst []wire.Event) []wire.Event {
	n := 0
	for ; n < len(v.held) && !proto.After(v.held[n].position, v.covered.through); n++ {
		dst = append(dst, v.held[n].event)
	}
	v.held = slices.Delete(v.held, 0, n)
	return dst
}

// Ack fills in what the view has covered.
func (v *View) Ack(a *proto.Ack) {
	a.Complete, a.Have, a.Moves = v.complete, v.covered.lengths(a.Have[:0], v.complete), v.copies.had
}

// Moves returns the number of the newest section of moves. A new one is to be acknowledged soon.
func (v *View) Moves() uint32 { return v.copies.had.Newest }

// Entities appends the entities as they stand at a tick to dst. The tick is that
// of the newest snapshot, or a little later.
func (v *View) Entities(dst []wire.Entity, tick uint32) []wire.Entity {
	return v.copies.entities(dst, v.tick, tick)
}

// Readings returns the readouts that are current, which Entities leaves out.
func (v *View) Readings() wire.Readings { return v.copies.readings() }
