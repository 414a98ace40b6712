package terrain

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/systems"
)

// drift is how fast a block moves backwards.
type drift struct{ Speed fixed.Speed }

var driftPlugin = ecs.NewPlugin("terrain-drift", 1, func(w *ecs.World) {
	g, drifts := systems.Of(w), ecs.Register[drift](w)
	field := &rules.Of(w).Field
	blocks := w.NewQuery(g.Body, drifts)
	w.AddSystem(ecs.System{Name: "terrain-drift", Stage: ecs.Missiles, Run: func(*ecs.Rand) {
		for _, t := range blocks.Tables() {
			bodies := g.Body.Column(t)
			for i, d := range drifts.Column(t) {
				b := &bodies[i]
				b.Step = field.Turn(fixed.Vec{X: -d.Speed.Over(w.Delta())})
				b.Pos = b.Pos.Add(b.Step)
				if u := field.Unturned(b); u.Pos.X+u.Size.X < 0 {
					g.Depart(t.Entities()[i])
				}
			}
		}
	}})
})
