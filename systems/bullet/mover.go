package bullet

import (
	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/systems"
)

// life is how long a bullet has to fly.
type life struct {
	Left fixed.Duration
	Born uint32 // the tick in which it was fired, and does not yet move
}

// A mover moves a world's bullets.
type mover struct {
	world *ecs.World
	game  *systems.Game
	rules *rules.Game
	life  ecs.Component[life]
	kinds []*bullets
}

var moverPlugin = ecs.NewPlugin("bullet-flight", 1, func(w *ecs.World) {
	f := ecs.Resource[mover](w)
	*f = mover{world: w, game: systems.Of(w), rules: rules.Of(w), life: ecs.Register[life](w)}
	// Scripts steer bullets in the same stage, before "movement".
	w.AddSystem(ecs.System{Name: "bullet-flight", Stage: ecs.Missiles, After: []string{"movement"}, Run: f.run})
})

func (f *mover) run(*ecs.Rand) {
	for _, b := range f.kinds {
		if b.kind.Count() > 0 {
			for _, t := range b.kind.Tables() {
				f.fly(t, b.numbers.Margin)
			}
		}
	}
}

func (f *mover) fly(t *ecs.Table, margin fixed.Length) {
	g, delta, tick := f.game, f.world.Delta(), f.world.Tick()
	bodies, courses, lives := g.Body.Peek(t), g.Course.Peek(t), f.life.Peek(t) // clients foresee this flight
	field := g.Field()
	for i := range bodies {
		body, life := &bodies[i], &lives[i]
		if life.Born == tick {
			continue
		}
		body.Step = courses[i].Advance(delta)
		body.Pos = body.Pos.Add(body.Step)
		life.Left -= delta
		offField := uint64(body.Pos.X) >= uint64(field.X) || uint64(body.Pos.Y) >= uint64(field.Y)
		if life.Left <= 0 || offField && beyond(body, field, margin) && f.rules.Missiles.Gone(t.Entities()[i]) {
			g.Depart(t.Entities()[i])
		}
	}
}

// beyond reports whether a body is no longer within the margin round the field.
func beyond(b *components.Body, field fixed.Vec, margin fixed.Length) bool {
	return b.Pos.X < -margin || b.Pos.X > field.X+margin || b.Pos.Y < -margin || b.Pos.Y > field.Y+margin
}
