package boss

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/systems"
)

// Plugin makes wave 10 a wedge of fast enemies, and then the boss.
var Plugin = ecs.NewPlugin("boss-wave", 1, func(w *ecs.World) {
	g := systems.Of(w)
	boss, escort := g.Kind(Kind.Name), g.Kind("fast")
	g.ScriptWave(10, func(int, *ecs.Rand) {
		middle := g.Field().Y / 2
		for i := -2; i <= 2; i++ {
			y := middle + fixed.Length(i)*140*fixed.Pixel
			g.Schedule(escort, g.Birthplace(y), fixed.Duration(max(i, -i))*400*fixed.Millisecond)
		}
		g.Schedule(boss, g.Birthplace(middle-boss.Size().Y/2), 3*fixed.Second)
	})
}, Kind)
