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
	g := ms.game
	ms.cleared = ms.meeting(ms.cleared[:0], sweep.Circle(center, min(max(radius, 0), maxRadius)), false)
	for _, e := range ms.cleared {
		g.Events.spent.Emit(MissileDestroyed{Missile: e, Kind: g.Kinds.Of(e)})
		g.world.Remove(e)
	}
	return len(ms.cleared)
}

// Passing returns the enemies' missiles that have come within a radius of a body's
// centre at any moment of this tick, oldest first. It reuses found.
func (ms *Missiles) Passing(found []ecs.Entity, b *components.Body, radius fixed.Length) []ecs.Entity {
	circle := sweep.Circle(b.Center(), radius)
	circle.Step = b.Step
	return ms.meeting(found[:0], circle, true)
}

// meeting appends the enemies' missiles that touch a figure: on their way if they are
// swept, and otherwise where they stand. For a question or two in a tick, one pass
// over them all is far cheaper than the index that Queries would build.
func (ms *Missiles) meeting(found []ecs.Entity, f sweep.Figure, swept bool) []ecs.Entity {
	g, area := ms.game, covered(&f)
	for _, k := range g.Collisions.hostile {
		if k.Count() == 0 {
			continue
		}
		for _, t := range k.Tables() {
			if len(g.Missile.Peek(t)) == 0 {
				continue
			}
			c := g.column(t)
			for i, e := range c.Entities {
				if k.info.Ribbon > 0 {
					if body := g.Bullets.ribbons.bodyOf(k, t, i); body.touches(&f) && g.world.Alive(e) {
						found = append(found, e)
						continue
					}
				}
				if !mayReach(&c, i, &area) {
					continue
				}
				missile := c.At(i).Figure()
				if !swept {
					missile.Step = fixed.Vec{}
				}
				if f.Touches(&missile) && g.world.Alive(e) {
					found = append(found, e)
				}
			}
		}
	}
	slices.SortFunc(found, ecs.Entity.Compare)
	return found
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
