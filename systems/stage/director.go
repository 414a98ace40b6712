package stage

import (
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/script"
)

// directors are the unseen actors that run a world's stages.
type directors struct{ *ecs.Archetype }

var directorsPlugin = ecs.NewPlugin("stage-directors", 1, func(w *ecs.World) {
	g, d := systems.Of(w), ecs.Resource[directors](w)
	d.Archetype = w.NewArchetype("(director)", g.Body, g.Display)
	d.Reserve(1)
	camera := rules.Of(w).Field.Camera
	w.AddSystem(ecs.System{Name: "stage-directors", Stage: ecs.Waves, Before: []string{"actor-scripts"}, Run: func(*ecs.Rand) {
		if d.Count() > 0 {
			g.SetNextWave(fixed.Second) // held back for as long as a stage runs
		}
		if camera != nil { // what a stage spawns comes in ahead of the view, wherever that is
			for _, t := range d.Tables() {
				bodies := g.Body.Column(t)
				for i := range bodies {
					bodies[i].Pos = bodies[i].Pos.Add(camera.Step)
				}
			}
		}
	}})
})

// direct has a wave run a script.
func direct(w *ecs.World, name string, wave int, s script.Step) {
	g, d, start := systems.Of(w), ecs.Resource[directors](w), s.Install(w, name)
	g.ScriptWave(wave, func(int, *ecs.Rand) {
		if e, ok := d.Spawn(); ok {
			g.Body.Get(e).Pos = g.Birthplace(g.Across(g.View().Size()) / 2)
			start(e)
		}
	})
}

// next ends a stage, and begins the next wave.
var next = script.Call(func(a script.Actor) {
	a.World().Remove(a.Entity)
	a.Game().SetNextWave(0)
})

func needs(own []ecs.Plugin, s script.Step) []ecs.Plugin {
	return slices.Concat(own, s.Needs(), next.Needs(), []ecs.Plugin{directorsPlugin})
}
