package bullet

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/internal/rules"
)

var moverPlugin = ecs.NewPlugin("bullet-flight", 1, func(w *ecs.World) {
	all := &rules.Of(w).Bullets
	all.Use()
	// Scripts steer bullets in the same stage, before "movement".
	w.AddSystem(ecs.System{Name: "bullet-flight", Stage: ecs.Missiles, After: []string{"movement"}, Run: all.Fly})
})
