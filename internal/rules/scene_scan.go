package rules

import (
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/driver"
	"github.com/sortie-engine/sortie/internal/net/seen"
	"github.com/sortie-engine/sortie/net/wire"
)

// Clients foresee the flight of a missile, and that flight leaves it clean. So a
// scan looks only at the missiles that are dirty, and of those reports the ones
// whose fingerprint has changed. Everything else is reported in every scan.

// batchSize is the most entities in one report.
const batchSize = 32

// A scanner is what a Scene keeps for its scans.
type scanner struct {
	// Scan and ScanFresh run at different times, so each has its own marks.
	sinceScan, sinceTick *ecs.Tracker
	// The marks hold only for the watch of the last scan, and only while its
	// clock stays so many ticks ahead of the world's.
	watch *seen.Watch
	lead  uint32

	slots  []int32
	dirty  []tableRow
	prints [batchSize]uint64
	batch  []seen.Entity
}

type tableRow struct {
	table *ecs.Table
	row   int
}

func (s *scanner) install(g *Game) {
	s.sinceScan = g.world.NewTracker(g.Body, g.Display, g.Motion, g.Course, g.Hull, g.Hitbox, g.Piercing)
	s.sinceTick = g.world.NewTracker(g.Course)
}

// Scan implements seen.Source.
func (v *Scene) Scan(w *seen.Watch) {
	world := v.game.world
	driver.Of(world).Flush()
	lead := uint32(w.Tick) - world.Tick()
	everything := w != v.watch || lead != v.lead
	v.watch, v.lead = w, lead
	v.findDirty(w, everything)
	for t := range v.tables {
		switch whole := v.sinceScan.TakeTable(t.table); {
		case v.culled(t.kind):
			v.scanNear(w, t)
		case whole || everything || !t.foreseen:
			v.scanRows(w, t, 0, len(t.entities))
		default:
			for _, d := range v.dirty {
				if d.table == t.table {
					v.scanRows(w, t, d.row, d.row+1)
				}
			}
		}
	}
	v.report(w)
}

// findDirty lists the rows that are dirty, and has the watcher drop what is gone.
func (v *Scene) findDirty(w *seen.Watch, everything bool) {
	v.slots = v.sinceScan.TakeSlots(v.slots[:0])
	switch {
	case everything:
		v.slots = v.slots[:0]
		for slot := range w.Marks {
			v.slots = append(v.slots, int32(slot))
		}
	case len(w.Again) > 0:
		v.slots = append(v.slots, w.Again...)
		slices.Sort(v.slots)
		v.slots = slices.Compact(v.slots)
	}
	w.Again, v.dirty = w.Again[:0], v.dirty[:0]
	for _, slot := range v.slots {
		e, table, row := v.sinceScan.At(int(slot))
		w.Expect(int(slot), e.ID())
		if table != nil && !everything {
			v.dirty = append(v.dirty, tableRow{table, row})
		}
	}
}

// scanRows adds to the batch those rows from first up to end that may have changed.
func (v *Scene) scanRows(w *seen.Watch, t *sceneTable, first, end int) {
	if !t.steady {
		for i := first; i < end; i++ {
			if t.plain {
				if i += v.addPlain(w, t, i, end); i == end {
					break
				}
			}
			v.add(w, t, i, 0)
		}
		return
	}
	for ; first < end; first += batchSize {
		prints := v.prints[:min(end-first, batchSize)]
		t.fingerprints(first, prints, w.Tick)
		for i, e := range t.entities[first:][:len(prints)] {
			if prints[i] != w.Mark(e.Slot()).Print {
				v.add(w, t, first+i, prints[i])
			}
		}
	}
}

// addPlain puts rows in the batch for as long as they are plain, and returns how many.
func (v *Scene) addPlain(w *seen.Watch, t *sceneTable, first, end int) (added int) {
	for first+added < end {
		used := len(v.batch)
		room := min(end-first-added, batchSize-used)
		v.batch = slices.Grow(v.batch, room)
		n := t.describePlain(first+added, v.batch[used:used+room])
		if v.batch, added = v.batch[:used+n], added+n; n < room {
			break
		}
		if len(v.batch) == batchSize {
			v.report(w)
		}
	}
	return added
}

// add puts a row in the batch.
func (v *Scene) add(w *seen.Watch, t *sceneTable, row int, fingerprint uint64) {
	v.batch = slices.Grow(v.batch, 1)[:len(v.batch)+1]
	e := &v.batch[len(v.batch)-1]
	t.describe(row, fingerprint, e)
	if e.Print != fingerprint { // it is too far out to be foreseen
		w.ReportAgain(e.Slot)
	}
	if len(v.batch) == batchSize || e.Extras != nil { // the next row's extras would overwrite these
		v.report(w)
	}
}

func (v *Scene) report(w *seen.Watch) {
	if len(v.batch) > 0 {
		w.Report(v.batch)
		v.batch = v.batch[:0]
	}
}

// ScanFresh implements seen.Source.
func (v *Scene) ScanFresh(w *seen.Watch) {
	if len(v.coursed.Tables()) == 0 {
		return
	}
	g := v.game
	driver.Of(g.world).Flush()
	pace := g.world.Delta()
	v.slots, v.dirty = v.sinceTick.TakeSlots(v.slots[:0]), v.dirty[:0]
	for _, slot := range v.slots {
		if _, table, row := v.sinceTick.At(int(slot)); table != nil {
			if courses := g.Course.Peek(table); courses != nil && courses[row].Age <= pace {
				v.dirty = append(v.dirty, tableRow{table, row})
			}
		}
	}
	for _, k := range g.Kinds.all {
		if isMissile(k.info.Role) && k.Count() > 0 {
			for _, table := range k.Tables() {
				v.scanFreshOf(w, k, table)
			}
		}
	}
	v.report(w)
}

func (v *Scene) scanFreshOf(w *seen.Watch, k *Kind, table *ecs.Table) {
	whole := v.sinceTick.TakeTable(table)
	if !whole && len(v.dirty) == 0 || len(v.game.Course.Peek(table)) == 0 {
		return
	}
	switch t := v.table.open(v, k, table); {
	case !t.steady:
	case whole:
		for i := nextFresh(t.courses, 0, t.pace); i < len(t.courses); i = nextFresh(t.courses, i+1, t.pace) {
			v.scanFreshRow(w, t, i)
		}
	default:
		for _, d := range v.dirty {
			if d.table == table {
				v.scanFreshRow(w, t, d.row)
			}
		}
	}
}

// scanFreshRow leaves the row clean for the next scan, since the watcher now knows all of it.
func (v *Scene) scanFreshRow(w *seen.Watch, t *sceneTable, row int) {
	if v.culled(t.kind) && !v.nearView(w, t, row) {
		return
	}
	v.scanRows(w, t, row, row+1)
	if w == v.watch {
		v.sinceScan.Clear(t.entities[row])
	}
}

// nextFresh returns the first row from i on whose course is no older than a tick.
//
//go:noinline
func nextFresh(courses []wire.Course, i int, pace fixed.Duration) int {
	for uint(i) < uint(len(courses)) && courses[i].Age > pace {
		i++
	}
	return i
}
