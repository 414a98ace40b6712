package enemy

import (
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/systems"
)

// A loop over Near, Along or All allocates unless the call is inlined. A game that gets
// its systems.Game from this package need not import systems, and the compiler
// then knows only those of its methods that were inlined here.
var _ = func(g *systems.Game) {
	_, _ = g.Near(0, fixed.Vec{}, 0), g.Along(0, fixed.Vec{}, fixed.Vec{})
	_ = g.Kind("").All()
}
