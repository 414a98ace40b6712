package client

import (
	"cmp"
	"slices"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/net/seen"
	"github.com/sortie-engine/sortie/net/wire"
)

// Ahead returns the view as it will be some ticks later, as far as that can be
// foreseen. A key that is pressed now takes effect a round trip after the
// view's Tick, so that is the time at which to dodge.
//
// Bullets fly their courses, and those that home follow the nearest ship. Beams
// light up, sweep and move with their guns. What has outlived its kind's Lifetime
// is gone. The rest, ships too, keep their Step, and nothing collides,
// so a beam keeps the length that walls have left it.
func (v *View) Ahead(ticks int) *View {
	ahead := *v
	ahead.Entities = slices.Clone(v.Entities)
	var ships []*wire.Entity
	steps := map[uint32]fixed.Vec{}
	for i := range ahead.Entities {
		e := &ahead.Entities[i]
		if v.Kind(*e).Role == wire.RoleShip && e.Health > 0 {
			ships = append(ships, e)
		}
		if e.Pace == 0 {
			steps[e.ID] = e.Step
		}
	}
	for range ticks {
		ahead.Tick++
		for i := range ahead.Entities {
			if e := &ahead.Entities[i]; e.Pace == 0 {
				e.Advance()
			}
		}
		for i := range ahead.Entities { // after the ships, as in the world
			if e := &ahead.Entities[i]; e.Pace != 0 {
				advance(e, v.Kind(*e), ships, steps[e.Carrier])
			}
		}
	}
	ahead.Entities = slices.DeleteFunc(ahead.Entities, func(e wire.Entity) bool { return e.ID == 0 })
	return &ahead
}

// advance moves a bullet or a beam on by a tick, and clears the ID of one that ends.
func advance(e *wire.Entity, kind *wire.Kind, ships []*wire.Entity, carrierStep fixed.Vec) {
	if e.Course.Age < kind.Lifetime && e.Course.Age+e.Pace >= kind.Lifetime {
		e.ID = 0
	}
	if !e.Beam {
		if kind.Role == wire.RoleEnemyMissile {
			home(e, ships)
		}
		e.Advance()
		return
	}
	was, _ := e.Ends()
	e.Advance()
	is, _ := e.Ends()
	e.Pos = e.Pos.Add(was.Add(carrierStep).Sub(is))
}

// home has a homing bullet take its next look, if that is due.
func home(e *wire.Entity, ships []*wire.Entity) {
	most, looks := seen.UnpackHoming(e.Values[seen.ValueHoming])
	late := e.Course.Age - seen.HomingInterval
	if looks == 0 || e.Course.TurnFor != seen.HomingInterval || late < 0 || late >= e.Pace || len(ships) == 0 {
		return
	}
	way := func(ship *wire.Entity) fixed.Vec { return ship.Pos.Add(ship.Size.Half()).Sub(e.Pos.Add(e.Size.Half())) }
	nearest := slices.MinFunc(ships, func(a, b *wire.Entity) int { return cmp.Compare(way(a).Len(), way(b).Len()) })
	e.Course = seen.Home(&e.Course, way(nearest).Angle(), most)
	e.Step, e.Values[seen.ValueHoming] = e.Course.Velocity().Over(e.Pace), seen.PackHoming(most, looks-1)
}
