package seen

import "github.com/sortie-engine/sortie/ecs/fixed"

// A Source is a world that can be watched.
type Source interface {
	// Scan reports every entity that may have changed since the last scan, and
	// has those dropped that are gone. What flies on as foreseen it leaves out.
	Scan(w *Watch)
	// ScanFresh reports the bullets whose course began in the last tick.
	ScanFresh(w *Watch)
	// Locate tells where every entity is, at the cost of a pass over all of them.
	Locate(tell func(slot int, kind uint16, pos fixed.Vec))
	// Targets appends the centres of the living ships, which bullets home on.
	Targets(dst []fixed.Vec) []fixed.Vec
	// Pace returns the game time of a tick.
	Pace() fixed.Duration
}

// A Watch is one watcher's memory of a Source.
type Watch struct {
	// Tick numbers the source's ticks, from anywhere, and does not wrap.
	Tick int64
	// Report is given entities that may have changed, a batch at a time.
	Report func([]Entity)
	// Drop is told of a slot whose entity the watcher holds, and is to let go.
	Drop func(slot int)

	// Marks is indexed by slot, and set by the watcher.
	Marks []Mark
	// Again lists slots that the next scan must report, changed or not.
	Again []int32
}

// A Mark is what a watcher holds of a slot.
type Mark struct {
	// Print, unless 0, has scans pass over the entity while it has that Print.
	Print uint64
	// ID is that of the entity, or 0 for none.
	ID uint32
}

// Mark returns a slot's mark.
func (w *Watch) Mark(slot int) *Mark {
	for slot >= len(w.Marks) {
		w.Marks = append(w.Marks, Mark{})
	}
	return &w.Marks[slot]
}

// ReportAgain has the next scan report a slot's entity.
func (w *Watch) ReportAgain(slot int) {
	w.Mark(slot).Print, w.Again = 0, append(w.Again, int32(slot))
}

// Expect drops what the watcher holds in a slot, unless that is the entity id.
func (w *Watch) Expect(slot int, id uint32) {
	if slot < len(w.Marks) && w.Marks[slot].ID != id && w.Marks[slot].ID != 0 {
		w.Drop(slot)
	}
}

// A List is a Source of plain entities, indexed by slot, with ID 0 in the gaps.
type List struct {
	Entities []Fields
	batch    []Entity
}

// Scan implements Source.
func (l *List) Scan(w *Watch) {
	for slot := len(l.Entities); slot < len(w.Marks); slot++ {
		w.Expect(slot, 0)
	}
	if len(l.batch) < len(l.Entities) {
		l.batch = make([]Entity, len(l.Entities))
	}
	n := 0
	for slot := range l.Entities {
		if e := &l.Entities[slot]; e.ID == 0 {
			w.Expect(slot, 0)
		} else {
			l.batch[n].Fields, l.batch[n].Slot = *e, slot
			n++
		}
	}
	w.Report(l.batch[:n])
}

// ScanFresh implements Source.
func (*List) ScanFresh(*Watch) {}

// Locate implements Source.
func (l *List) Locate(tell func(int, uint16, fixed.Vec)) {
	for slot := range l.Entities {
		if e := &l.Entities[slot]; e.ID != 0 {
			tell(slot, e.Kind, e.Pos)
		}
	}
}

// Targets implements Source.
func (*List) Targets(dst []fixed.Vec) []fixed.Vec { return dst }

// Pace implements Source.
func (*List) Pace() fixed.Duration { return 100 }
