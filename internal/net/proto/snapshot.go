package proto

// Layouts:
//
//	snapshot  [40, match, tick, mode, ack, lead, reload, own,
//	           from, span, changes, events?, left?, checksum?]
//	state     [37, match, tick, mode, from, span, changes, events]
//	event     [offset, name, age, value?, player?, kind?, x?, y?, entity?]
//
// All from "from" on is a Delta, which clients with the same baseline share.

import (
	"github.com/sortie-engine/sortie/internal/net/pack"
	"github.com/sortie-engine/sortie/net/wire"
)

// Bounds on a snapshot.
const (
	// SnapshotOverhead is the most that a snapshot takes besides the elements
	// of its changes and events.
	SnapshotOverhead = 162
	maxChanges       = 1 << 22
	maxEvents        = 1 << 20
)

// A Stamp places a snapshot or a state in time.
type Stamp struct {
	Match, Tick uint32
	Mode        wire.Mode
}

func (s Stamp) encode(w *pack.Writer) { w.Int(int64(s.Match), int64(s.Tick), int64(s.Mode)) }

func (s *Stamp) decode(l *pack.List) {
	pack.Int(l, &s.Match)
	pack.Int(l, &s.Tick)
	pack.Int(l, &s.Mode)
}

// A Delta covers the log positions after From, up to From+Span.
type Delta struct {
	From, Span, Left uint32
	Changes          []int64
	Events           []Event
	HasChecksum      bool
	Checksum         uint32
}

// Head returns the newest log position at the delta's tick.
func (d *Delta) Head() uint32 { return d.From + d.Span + d.Left }

// An Event is an event's elements, indexed by the constants below.
type Event [9]int64

// The elements of an Event.
const (
	EventOffset = iota
	EventName
	EventAge
	EventValue
	EventPlayer
	EventKind
	EventX
	EventY
	EventEntity
)

// Elements returns the event without its trailing zeros.
func (e *Event) Elements() []int64 {
	n := len(e)
	for n > EventValue && e[n-1] == 0 {
		n--
	}
	return e[:n]
}

// Encode writes the delta's elements, without the empty ones at the end, and
// returns how many it wrote.
func (d *Delta) Encode(w *pack.Writer) int {
	n := 3
	switch {
	case d.HasChecksum:
		n = 6
	case d.Left > 0:
		n = 5
	case len(d.Events) > 0:
		n = 4
	}
	d.encode(w, n)
	return n
}

func (d *Delta) encode(w *pack.Writer, elements int) {
	w.Int(int64(d.From), int64(d.Span))
	w.Array(len(d.Changes))
	w.Int(d.Changes...)
	if elements > 3 {
		w.Array(len(d.Events))
		for i := range d.Events {
			e := d.Events[i].Elements()
			w.Array(len(e))
			w.Int(e...)
		}
	}
	if elements > 4 {
		w.Int(int64(d.Left))
	}
	if elements > 5 {
		w.Int(int64(d.Checksum))
	}
}

// decode reads the elements that states and snapshots have in common.
func (d *Delta) decode(l *pack.List) {
	*d = Delta{Changes: d.Changes[:0], Events: d.Events[:0]}
	pack.Int(l, &d.From)
	d.Span = uint32(l.Range(0, 1<<30))
	for changes := l.List(maxChanges); changes.Len() > 0; {
		d.Changes = append(d.Changes, changes.Range(-pack.MaxInt, pack.MaxInt))
	}
	for events := l.List(maxEvents); events.Len() > 0; {
		var event Event
		e := events.List(maxElements)
		e.Need(EventValue)
		for i := range event {
			event[i] = e.Range(-1<<31, 1<<32-1)
		}
		e.End()
		d.Events = append(d.Events, event)
	}
}

// Snapshot brings a client's view up to date, or a piece of the way.
type Snapshot struct {
	Stamp
	Pilot
	Delta
}

// A Piece is an encoded Delta.
type Piece struct {
	Bytes    []byte
	Elements int
}

// Encode implements Message.
func (m *Snapshot) Encode(w *pack.Writer) {
	body := pack.NewWriter()
	n := m.Delta.Encode(body)
	EncodeSnapshot(w, m.Stamp, m.Pilot, Piece{body.Bytes(), n})
}

// EncodeSnapshot writes a snapshot around a delta that is already encoded.
func EncodeSnapshot(w *pack.Writer, s Stamp, p Pilot, piece Piece) {
	begin(w, typeSnapshot, 7+piece.Elements)
	s.encode(w)
	p.encode(w)
	w.Raw(piece.Bytes)
}

func (m *Snapshot) decode(l *pack.List) {
	l.Need(10)
	m.Stamp.decode(l)
	m.Pilot.decode(l)
	m.Delta.decode(l)
	m.Left = uint32(l.Range(0, 1<<30))
	m.HasChecksum = l.Len() > 0
	pack.Int(l, &m.Checksum)
}

// State is the whole published state, with the events after From.
type State struct {
	Stamp
	Delta
}

// Encode implements Message.
func (m *State) Encode(w *pack.Writer) {
	begin(w, typeState, 7)
	m.Stamp.encode(w)
	m.Delta.encode(w, 4)
}

func (m *State) decode(l *pack.List) {
	l.Need(7)
	m.Stamp.decode(l)
	m.Delta.decode(l)
}
