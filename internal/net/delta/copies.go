package delta

import (
	"fmt"
	"slices"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/internal/net/seen"
	"github.com/sortie-engine/sortie/net/wire"
)

// copies are a client's copies of the published records.
type copies struct {
	catalogue    *wire.Catalogue
	records      []copied
	index        map[uint32]int // into records, by id
	trajectories pool[copiedTrajectory]
	extras       pool[seen.Extras]
	moves        pool[move]
	row          trajectory
	targets      *targets // nil until a delta has had some
	had          proto.MovesAck
}

// copied is one entity. If it has a trajectory, only its ID and Kind count.
type copied struct {
	record
	trajectory, extras int32 // handles
	move               int32 // a handle if it is loose. The move is as of the record's tick
}

// A copiedTrajectory stays as it was sent, since a change may yet come for any tick
// after that. So that it is stepped only once, it remembers how far it has got.
type copiedTrajectory struct {
	trajectory
	reached uint32
	at      fixed.Vec
}

func (f *copiedTrajectory) settle() { f.reached, f.at = f.tick(), f.pos() }

// asOf sets now to the trajectory as of a tick.
func (f *copiedTrajectory) asOf(tick uint32, now *trajectory) {
	*now = f.trajectory
	if !proto.After(f.reached, tick) {
		now.moveTo(f.reached, f.at)
	}
	now.advance(tick)
	f.reached, f.at = now.tick(), now.pos()
}

func newCopies(catalogue *wire.Catalogue) copies {
	return copies{catalogue: catalogue, index: map[uint32]int{}}
}

func (c *copies) reset() {
	c.records = c.records[:0]
	clear(c.index)
	c.trajectories.reset()
	c.extras.reset()
	c.moves.reset()
	c.had = proto.MovesAck{}
}

// apply applies the changes of a delta at tick.
func (c *copies) apply(in []int64, tick uint32) (err error) {
	for id := uint32(0); len(in) > 0 && err == nil; {
		switch {
		case len(in) < 2, in[1] < 0 && uint64(in[0]) > uint64(len(in)-2):
			err = errBadChange
		case in[1] < 0:
			end := 2 + in[0]
			in, err = in[end:], c.section(in[1], in[2:end], tick)
		case in[1] == 0:
			id += uint32(in[0])
			c.remove(id)
			in = in[2:]
		default:
			id += uint32(in[0])
			in, err = c.changeLine(id, in[1:], tick)
		}
	}
	return err
}

func (c *copies) section(head int64, in []int64, tick uint32) error {
	switch head {
	case sectionRemovals:
		return readIDs(in, func(id uint32) error { c.remove(id); return nil })
	case sectionTrajectories:
		return readRows(in, tick, &c.row, c.addTrajectory)
	case sectionChanges:
		return readRows(in, tick, &c.row, c.changeTrajectory)
	case sectionMoves:
		number, err := readMoves(in, func(m move) { c.applyMove(&m, tick) })
		noteMoves(&c.had, number)
		return err
	case sectionTargets:
		if c.targets == nil {
			c.targets = new(targets)
		}
		return c.targets.read(in, tick, &c.row)
	case sectionLooks:
		return readIDs(in, func(id uint32) error { return c.takeLooks(id, tick) })
	}
	return nil
}

// add returns a record of zeros for an entity that is new, even if it is known.
func (c *copies) add(id uint32, kind int64) (*copied, error) {
	at, known := c.index[id]
	switch {
	case uint64(kind) >= uint64(len(c.catalogue.Kinds)):
		return nil, fmt.Errorf("entity %d is of kind %d, which the catalogue lacks", id, kind)
	case known:
		c.release(&c.records[at])
	case len(c.records) == maxEntities:
		return nil, fmt.Errorf("more than %d entities", maxEntities)
	default:
		at, c.index[id], c.records = len(c.records), len(c.records), append(c.records, copied{})
	}
	r := &c.records[at]
	r.record = record{Fields: seen.Fields{ID: id, Kind: uint16(kind)}}
	return r, nil
}

func (c *copies) release(r *copied) {
	c.trajectories.drop(&r.trajectory)
	c.extras.drop(&r.extras)
	c.moves.drop(&r.move)
}

func (c *copies) remove(id uint32) {
	at, ok := c.index[id]
	if !ok {
		return
	}
	c.release(&c.records[at])
	last := len(c.records) - 1
	c.records[at] = c.records[last]
	c.index[c.records[at].ID] = at
	c.records = c.records[:last]
	delete(c.index, id)
}

func errLacks(id uint32) error {
	return fmt.Errorf("a change names entity %d, which the view lacks", id)
}

// changeLine applies the entry that starts with the head in[0], and returns the rest of in.
func (c *copies) changeLine(id uint32, in []int64, tick uint32) ([]int64, error) {
	mask, more, err := readMask(in)
	if err != nil {
		return nil, err
	}
	var r *copied
	if mask&fieldKind != 0 {
		r, err = c.add(id, in[2])
	} else if at, known := c.index[id]; known && c.records[at].trajectory == 0 {
		r = &c.records[at]
	} else {
		err = errLacks(id)
	}
	if err != nil {
		return nil, err
	}
	if more != 0 {
		c.extras.take(&r.extras)
	}
	if in[0]&(headX|headY) != 0 {
		c.moves.drop(&r.move)
	}
	return r.readChange(in, mask, c.extras.at(r.extras), more, tick)
}

// applyMove passes over a move that has overtaken the entry which makes its entity a line.
func (c *copies) applyMove(m *move, tick uint32) {
	if at, known := c.index[m.id]; known && c.records[at].trajectory == 0 {
		r := &c.records[at]
		*c.moves.take(&r.move), r.tick = *m, tick
	}
}

func (c *copies) addTrajectory(row *trajectory) error {
	r, err := c.add(row.id(), row[colKind])
	if err != nil {
		return err
	}
	f := c.trajectories.take(&r.trajectory)
	f.trajectory = *row
	f.settle()
	return nil
}

func (c *copies) changeTrajectory(change *trajectory) error {
	at, known := c.index[change.id()]
	if !known || c.records[at].trajectory == 0 {
		return errLacks(change.id())
	}
	f := c.trajectories.at(c.records[at].trajectory)
	for f.trajectory[colSerial]+1 < change[colSerial] && f.look(change.tick()+1, &c.catalogue.Kinds[c.records[at].Kind], c.targets) {
		f.settle()
	}
	switch serial := f.trajectory[colSerial]; {
	case change[colSerial] <= serial:
		return nil
	case change[colSerial] > serial+1, change[colKind] != 0, proto.After(f.tick(), change.tick()):
		return fmt.Errorf("a change of course does not follow from entity %d's last", change.id())
	}
	var next trajectory
	f.asOf(change.tick(), &next)
	next.apply(change)
	f.trajectory = next
	f.settle()
	return nil
}

// takeLooks has a homing bullet take the looks that are due before a tick.
func (c *copies) takeLooks(id, tick uint32) error {
	at, known := c.index[id]
	if !known || c.records[at].trajectory == 0 {
		return errLacks(id)
	}
	f := c.trajectories.at(c.records[at].trajectory)
	for f.looksBefore(tick) {
		ok := f.look(tick, &c.catalogue.Kinds[c.records[at].Kind], c.targets)
		if f.settle(); !ok {
			return fmt.Errorf("entity %d has no ship to home on", id)
		}
	}
	return nil
}

// trajectoryAt sets c.row to r's trajectory at a tick, in a view that has reached newest.
func (c *copies) trajectoryAt(r *copied, newest, tick uint32) *trajectory {
	c.trajectories.at(r.trajectory).asOf(newest, &c.row)
	if tick-newest <= maxTrajectoryAge {
		c.row.advance(tick)
	}
	return &c.row
}

func (c *copies) entities(dst []wire.Entity, newest, tick uint32) []wire.Entity {
	dst = slices.Grow(dst, len(c.records))
	for i := range c.records {
		r := &c.records[i]
		kind := &c.catalogue.Kinds[r.Kind]
		if kind.Role == wire.RoleReadout {
			continue
		}
		var e *wire.Entity
		dst, e = seen.Append(dst)
		if r.trajectory != 0 {
			c.trajectoryAt(r, newest, tick).expand(e, kind)
		} else {
			fields := r.fields(tick)
			if m := c.moves.at(r.move); m != nil {
				m.applyTo(&fields, int32(tick-r.tick))
			}
			fields.Expand(e, c.extras.at(r.extras), kind.Size, tick)
		}
	}
	return dst
}

func (c *copies) readings() (current wire.Readings) {
	for i := range c.records {
		r := &c.records[i]
		if kind := &c.catalogue.Kinds[r.Kind]; kind.Role == wire.RoleReadout {
			current = append(current, seen.Reading(kind, r.Values))
		}
	}
	return current
}

func (c *copies) checksum(tick uint32) (sum uint32) {
	for i := range c.records {
		switch r := &c.records[i]; {
		case r.trajectory != 0:
			sum += c.trajectoryAt(r, tick, tick).hash()
		case r.move != 0:
			sum += r.looseHash(c.extras.at(r.extras))
		default:
			sum += r.hash(tick, c.extras.at(r.extras))
		}
	}
	return sum
}
