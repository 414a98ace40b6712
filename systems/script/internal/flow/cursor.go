package flow

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
)

// The most words that a script may need: a bullet's, and any other.
const (
	BulletWords = 40
	ActorWords  = 128
)

// A place is the part of a cursor that every tick reads.
type place struct {
	Script int32 `names:"scripts,from1,zero"` // 0 once it has ended
	// Idle is the time in which the script has nothing to do, and Owed the time
	// for which it has not been run.
	Idle, Owed fixed.Duration
}

// An entity has at most one cursor of each sort.
type (
	// bulletCursor is a bullet's, and small because they are many.
	bulletCursor struct {
		place
		Words [BulletWords]int64
	}
	// ownCursor is in the script of the entity's own kind.
	ownCursor struct {
		place
		Words [ActorWords]int64
	}
	// givenCursor is in the script that its spawner gave it.
	givenCursor struct {
		place
		Words [ActorWords]int64
	}
)

func (c *bulletCursor) parts() (*place, []int64) { return &c.place, c.Words[:] }
func (c *ownCursor) parts() (*place, []int64)    { return &c.place, c.Words[:] }
func (c *givenCursor) parts() (*place, []int64)  { return &c.place, c.Words[:] }

// cursors are a world's cursors of one sort.
type cursors interface {
	start(e ecs.Entity, script int32, args []int64)
	each(f func(e ecs.Entity, p *place, words []int64))
	run(m *Machine)
	tables() []*ecs.Table
}

type cursorPointer[C any] interface {
	*C
	parts() (*place, []int64)
}

type cursorsOf[C any, P cursorPointer[C]] struct {
	component ecs.Component[C]
	query     *ecs.Query
	fresh     C // here, so that it is not allocated for each start
}

func newCursors[C any, P cursorPointer[C]](w *ecs.World) cursors {
	c := ecs.Register[C](w)
	return &cursorsOf[C, P]{component: c, query: w.NewQuery(c)}
}

func (cs *cursorsOf[C, P]) start(e ecs.Entity, script int32, args []int64) {
	p, words := P(&cs.fresh).parts()
	p.Script = script
	copy(words, args)
	cs.component.Add(e, cs.fresh)
	clear(words[:len(args)])
}

func (cs *cursorsOf[C, P]) tables() []*ecs.Table { return cs.query.Tables() }

func (cs *cursorsOf[C, P]) each(f func(ecs.Entity, *place, []int64)) {
	for e, c := range cs.component.All() {
		p, words := P(c).parts()
		f(e, p, words)
	}
}

func (cs *cursorsOf[C, P]) run(m *Machine) {
	delta := m.World.Delta()
	for _, t := range cs.query.Tables() {
		column := cs.component.Column(t)
		for i := range column {
			switch p, words := P(&column[i]).parts(); {
			case p.Script == 0:
			case p.Idle >= delta:
				p.Idle, p.Owed = p.Idle-delta, p.Owed+delta
			default:
				m.wake(t, i, p, words)
			}
		}
	}
}
