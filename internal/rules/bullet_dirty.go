package rules

import (
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/kernel"
)

// dirtyBullets finds the few bullets that have been written since their last flight.
// The flight need not measure the others again, nor aim those that fly straight.
type dirtyBullets struct {
	game    *Game
	tracker *ecs.Tracker
	// side is no shorter than any side of a body or a hitbox in a table.
	side map[*ecs.Table]fixed.Length

	// Of this tick:
	slots []int32
	rows  []tableRow
	bits  []uint64
}

// remeasureEvery is the ticks after which a large bullet that has ended is forgotten.
const remeasureEvery = 256

func (d *dirtyBullets) install(g *Game) {
	d.game, d.tracker, d.side = g, g.world.NewTracker(g.Body, g.Course, g.Hitbox), map[*ecs.Table]fixed.Length{}
	g.world.OnRestore(func() { clear(d.side) })
}

// begin is called before the bullets of a tick fly.
func (d *dirtyBullets) begin() {
	d.slots, d.rows = d.tracker.TakeSlots(d.slots[:0]), d.rows[:0]
	for _, slot := range d.slots {
		if _, t, row := d.tracker.At(int(slot)); t != nil && d.game.Course.Peek(t) != nil {
			d.rows = append(d.rows, tableRow{t, row})
		}
	}
}

// survey returns a bit for each dirty row of a table, valid until the next call,
// and a length that no side of a body or a hitbox in it exceeds.
func (d *dirtyBullets) survey(t *ecs.Table) (dirty []uint64, side fixed.Length) {
	g := d.game
	bodies, hitboxes := g.Body.Peek(t), g.Hitbox.Peek(t)
	measure := func(row int) {
		box, hitbox := bodies[row].Size, hitboxes[row].Size
		// Unsigned, so that one which is inside out counts as huge.
		side = fixed.Length(max(uint64(side), uint64(box.X), uint64(box.Y), uint64(hitbox.X), uint64(hitbox.Y)))
	}
	words := (len(bodies) + kernel.Block - 1) / kernel.Block
	d.bits = slices.Grow(d.bits[:0], words)[:words]
	// A Motion writes a step too, and leaves no mark.
	if d.tracker.TakeTable(t) || g.Motion.Peek(t) != nil || g.world.Tick()%remeasureEvery == 0 {
		for row := range bodies {
			measure(row)
		}
		for i := range d.bits {
			d.bits[i] = ^uint64(0)
		}
	} else {
		side = d.side[t]
		clear(d.bits)
		for _, r := range d.rows {
			if r.table == t {
				measure(r.row)
				d.bits[r.row/kernel.Block] |= 1 << (r.row % kernel.Block)
			}
		}
	}
	d.side[t] = side
	return d.bits, side
}
