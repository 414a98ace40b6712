package sim

import (
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
)

// ribbonTicks is the flight of a head between two of the boxes that stand for its ribbon.
const ribbonTicks = 3

// followRibbon pictures the body of a curved laser, whose head's zone is z: where
// it lies now, and where the head will lay it. It reports whether any comes within reach.
func (d *danger) followRibbon(e *wire.Entity, k *wire.Kind, z zone, pos fixed.Vec, step fixed.Length) (near bool) {
	if e.Pace <= 0 {
		return false
	}
	head, half := e.Pos.Add(e.Size.Half()), max(abs(e.Step.X), abs(e.Step.Y))*(ribbonTicks-1)/2
	// lay marks a point as deadly from one tick to another.
	lay := func(at fixed.Vec, from, until int) {
		shift, room := at.Sub(head), fixed.Vec{X: half, Y: half}
		piece := zone{from: z.from.Add(shift).Sub(room), to: z.to.Add(shift).Add(room)}
		if !piece.near(pos, step*fixed.Length(d.horizon())) {
			return
		}
		for i := range d.zones {
			if ticks := d.stride * (i + 1); ticks >= from && ticks <= until && piece.near(pos, step*fixed.Length(ticks)) {
				d.zones[i], near = append(d.zones[i], piece), true
			}
		}
	}
	behind := 0
	for left, at := range e.Ribbon(k) {
		if behind%ribbonTicks == 0 {
			lay(at, 0, int(left/e.Pace)+ribbonTicks)
		}
		behind++
	}
	ahead := *e
	for ticks := 1; ticks <= d.horizon(); ticks++ {
		if ahead.Advance(); ticks%ribbonTicks == 0 {
			lay(ahead.Pos.Add(e.Size.Half()), ticks, ticks+int(k.Ribbon/e.Pace))
		}
	}
	return near
}
