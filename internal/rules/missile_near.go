package rules

import (
	"slices"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/rules/sweep"
)

// Clear removes the enemies' missiles whose hitboxes or ribbons reach into a circle,
// and returns how many.
func (ms *Missiles) Clear(center fixed.Vec, radius fixed.Length) int {
	g, circle := ms.game, sweep.Circle(center, min(max(radius, 0), maxRadius))
	ms.blast.gather(g, covered(&circle))
	cleared := ms.blast.meeting(g, &circle, false)
	for _, e := range cleared {
		g.Events.spent.Emit(MissileDestroyed{Missile: e, Kind: g.Kinds.Of(e)})
		g.world.Remove(e)
	}
	return len(cleared)
}

// A Vicinity is the enemies' missiles in and about an area, until the running system
// returns. For a few questions in a tick, one pass over them all is far cheaper than
// the index that Queries would build.
type Vicinity struct {
	rows  []missileRow
	found []ecs.Entity
}

type missileRow struct {
	kind  *Kind
	table *ecs.Table
	row   int
}

// AroundShips gathers the missiles that may have passed within a radius of a living ship.
func (v *Vicinity) AroundShips(g *Game, radius fixed.Length) {
	var area fixed.Rect
	living := false
	for _, s := range g.Ships.All() {
		if !s.Alive() {
			continue
		}
		circle := circleAbout(s.Body, radius)
		if !living {
			area, living = covered(&circle), true
		}
		area = area.Union(covered(&circle))
	}
	if v.rows = v.rows[:0]; living {
		v.gather(g, area)
	}
}

// Passing returns those that have come within a radius of a body's centre at any
// moment of this tick, oldest first. They are valid until the next call.
func (v *Vicinity) Passing(g *Game, b *components.Body, radius fixed.Length) []ecs.Entity {
	circle := circleAbout(b, radius)
	return v.meeting(g, &circle, true)
}

func circleAbout(b *components.Body, radius fixed.Length) sweep.Figure {
	circle := sweep.Circle(b.Center(), radius)
	circle.Step = b.Step
	return circle
}

func (v *Vicinity) gather(g *Game, area fixed.Rect) {
	v.rows = v.rows[:0]
	for _, k := range g.Collisions.hostile {
		if k.Count() == 0 {
			continue
		}
		for _, t := range k.Tables() {
			if len(g.Missile.Peek(t)) == 0 {
				continue
			}
			c := g.column(t)
			for i := range c.Entities {
				if k.info.Ribbon > 0 || mayReach(&c, i, &area) {
					v.rows = append(v.rows, missileRow{k, t, i})
				}
			}
		}
	}
}

// meeting returns those that touch a figure: on their way if they are swept, and
// otherwise where they stand.
func (v *Vicinity) meeting(g *Game, f *sweep.Figure, swept bool) []ecs.Entity {
	var (
		table *ecs.Table
		c     sweep.Column
	)
	area := covered(f)
	v.found = v.found[:0]
	for _, m := range v.rows {
		if m.table != table {
			table, c = m.table, g.column(m.table)
		}
		met := false
		if mayReach(&c, m.row, &area) {
			missile := c.At(m.row).Figure()
			if !swept {
				missile.Step = fixed.Vec{}
			}
			met = f.Touches(&missile)
		}
		if !met && m.kind.info.Ribbon > 0 {
			body := g.Bullets.ribbons.bodyOf(m.kind, table, m.row)
			met = body.touches(f)
		}
		if e := c.Entities[m.row]; met && g.world.Alive(e) {
			v.found = append(v.found, e)
		}
	}
	slices.SortFunc(v.found, ecs.Entity.Compare)
	return v.found
}

// mayReach turns away most of the solids that have not been in an area during their last step.
func mayReach(c *sweep.Column, i int, area *fixed.Rect) bool {
	b := &c.Bodies[i]
	side := max(b.Size.X, b.Size.Y)
	if c.Hitboxes != nil {
		side = max(side, c.Hitboxes[i].Size.X, c.Hitboxes[i].Size.Y)
	}
	x, y := side+max(b.Step.X, -b.Step.X), side+max(b.Step.Y, -b.Step.Y)
	return min(b.Pos.X+x-area.Min.X, area.Max.X-b.Pos.X+x, b.Pos.Y+y-area.Min.Y, area.Max.Y-b.Pos.Y+y) >= 0
}
