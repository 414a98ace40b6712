package script

import (
	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/script/internal/flow"
)

// An Actor is the entity that runs a script, as a function in it sees it. It is
// valid until that function returns. A stage's is unseen, and starts just ahead
// of the view, half-way across it. It moves with the camera, if there is one.
type Actor struct {
	*components.Body
	*components.Display
	Entity ecs.Entity
	run    *flow.Run
}

func actorOf(r *flow.Run) Actor { return Actor{r.Body, r.Display, r.Entity, r} }

// World returns the world that the actor lives in.
func (a Actor) World() *ecs.World { return a.run.World }

// Game returns the game, which has the field, the ships and the waves.
func (a Actor) Game() *systems.Game { return a.run.Game }

// Rand returns the scripts' random stream.
func (a Actor) Rand() *ecs.Rand { return a.run.Rand }

// Delta returns the game time from this step to the end of the tick.
func (a Actor) Delta() fixed.Duration { return a.run.Delta }
