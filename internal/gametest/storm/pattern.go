package storm

import (
	"embed"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/script"
)

//go:embed *.xml
var patterns embed.FS

// Two BulletML files that fire 400 bullets a second, each of which changes its
// own direction and speed.
var (
	Bloom = pattern("bloom.xml")
	Whirl = pattern("whirl.xml")
)

func pattern(file string) ecs.Plugin {
	step := script.Pattern(patterns, file, Spark)
	return ecs.NewPlugin("storm", 1, func(w *ecs.World) {
		gun := systems.Of(w).NewKind(wire.Kind{Name: "gun", Size: fixed.Pixels(40, 40), Looks: []wire.Look{{Shape: "ring", Color: 0xffffff}}})
		gun.OnSpawn(step.Install(w, "storm"))
		w.AddSystem(ecs.System{Name: "storm", Stage: ecs.Enemies, Run: func(*ecs.Rand) {
			if gun.Count() == 0 {
				gun.Spawn(fixed.Pixels(1360, 520))
			}
		}})
	}, step.Needs()...)
}
