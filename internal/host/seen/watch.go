package seen

import "github.com/sortie-engine/sortie/ecs/fixed"

// A Source is a world that can be watched.
type Source interface {
	// Scan passes every entity to w.Visit, and reports those that it asks for.
	// The others go to w.Unchanged.
	Scan(w *Watch)
	// ScanFresh reports the bullets whose course began in the last tick.
	ScanFresh(w *Watch)
	// Pace returns the game time of a tick.
	Pace() fixed.Duration
}

// A Watch is one watcher's memory of a Source. With it, what flies on as
// foreseen costs one comparison in a scan, and is not even described.
type Watch struct {
	// Tick numbers the source's ticks, from anywhere, and does not wrap.
	Tick int64
	// Report is given the entities that may have changed, one at a time.
	Report func(*Entity)
	// Unchanged, unless nil, is told where each of the others is.
	Unchanged func(slot int, pos fixed.Vec)

	// Prefetch, unless nil, is told of a slot a little before it is reported. Slots
	// come in no order, so in a large world each is a cache miss, and several
	// that are asked for together cost hardly more than one.
	Prefetch func(slot int)

	// Marks is indexed by slot.
	Marks []Mark
	// Scans and Visits count scans, and the entities in the last.
	Scans  uint32
	Visits int
}

// A Mark is what a Watch remembers of a slot.
type Mark struct {
	// Print is set by the watcher, to pass over the entity while it has that Print.
	Print uint64
	// Scan is the last in which the slot had an entity, and X and Y where that
	// was, in units of MarkUnit.
	Scan uint32
	X, Y int16
}

// MarkUnit is about 14 pixels.
const MarkUnit = fixed.Length(1) << markShift

const markShift = 23

// Scan has the source report what has changed.
func (w *Watch) Scan(s Source) {
	w.Scans, w.Visits = w.Scans+1, 0
	s.Scan(w)
}

// Grow makes room for a slot.
func (w *Watch) Grow(slot int) {
	for slot >= len(w.Marks) {
		w.Marks = append(w.Marks, Mark{})
	}
}

// Visit notes that a slot has an entity, and says whether to report it.
func (w *Watch) Visit(slot int, pos fixed.Vec, fingerprint uint64) bool {
	w.Grow(slot)
	m := &w.Marks[slot]
	m.Scan, m.X, m.Y = w.Scans, int16(pos.X>>markShift), int16(pos.Y>>markShift)
	w.Visits++
	return fingerprint != m.Print || fingerprint == 0
}

// A List is a Source of plain entities, indexed by slot, with ID 0 in the gaps.
type List struct {
	Entities []Fields
	entity   Entity
}

// Scan implements Source.
func (l *List) Scan(w *Watch) {
	for slot := range l.Entities {
		if e := &l.Entities[slot]; e.ID != 0 && w.Visit(slot, e.Pos, 0) {
			l.entity.Fields, l.entity.Slot = *e, slot
			w.Report(&l.entity)
		}
	}
}

// ScanFresh implements Source.
func (*List) ScanFresh(*Watch) {}

// Pace implements Source.
func (*List) Pace() fixed.Duration { return 100 }
