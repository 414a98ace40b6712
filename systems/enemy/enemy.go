package enemy

import (
	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/rules/units"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems"
)

// An Enemy is one enemy, as its hooks see it. Read and set the fields of its
// components directly: e.Pos, e.Velocity, e.Age, e.Health, e.Look, e.Angle.
//
// It is valid until the running system returns. To remember an enemy, keep its
// Entity in the state and pass that to Other.
type Enemy struct {
	*components.Body
	*components.Flight
	*components.Hull
	*components.Display
	Entity    ecs.Entity
	installed *installed
}

func (b *installed) enemy(e ecs.Entity) Enemy {
	g := b.game
	return Enemy{g.Body.Get(e), g.Flight.Get(e), g.Hull.Get(e), g.Display.Get(e), e, b}
}

// Get returns an entity as an Enemy, or false if it is gone or is no enemy.
func Get(w *ecs.World, e ecs.Entity) (Enemy, bool) { return ecs.Resource[shared](w).get(e) }

func (h *shared) get(e ecs.Entity) (Enemy, bool) {
	if h.game != nil {
		if b := h.kinds[h.game.KindOf(e)]; b != nil {
			return b.enemy(e), true
		}
	}
	return Enemy{}, false
}

// Other returns another enemy, such as e.Parent or a part, or false if it is gone.
func (e Enemy) Other(other ecs.Entity) (Enemy, bool) { return e.installed.shared.get(other) }

// World returns the world that the enemy lives in.
func (e Enemy) World() *ecs.World { return e.installed.world }

// Game returns the game, which has the field, the ships and the waves.
func (e Enemy) Game() *systems.Game { return e.installed.game }

// Kind returns the enemy's kind in this game.
func (e Enemy) Kind() *systems.Kind { return e.installed.kind }

// Rand returns the kind's own random stream.
func (e Enemy) Rand() *ecs.Rand { return e.installed.rng }

// Speed returns the kind's Speed, as tuned.
func (e Enemy) Speed() fixed.Speed { return e.installed.Speed }

// FullHealth returns the health that the enemy was born with: the kind's Health
// and HealthPerPlayer, as tuned.
func (e Enemy) FullHealth() int {
	if e.installed.scaled {
		return int(e.Values[wire.ValueFullHealth])
	}
	return e.installed.Health
}

// Delta returns the game time that this tick takes.
func (e Enemy) Delta() fixed.Duration { return e.installed.world.Delta() }

// Every reports whether the enemy's age reached a multiple of period in this
// tick. It is a repeating timer for Move that needs no state.
func (e Enemy) Every(period fixed.Duration) bool {
	units.See(e.installed.shared.watch, "the period of Every", period)
	return period > 0 && e.Age >= period && e.Age%period < e.Delta()
}

// Across returns the enemy's place across the game's Forward, to be read or set:
// its Pos.Y or, in a game that flies up or down, its Pos.X.
func (e *Enemy) Across() *fixed.Length { return e.installed.rules.Field.Across(&e.Pos) }

// OnScreen reports whether the edge of the enemy that faces the players, as a
// rule its left, is within the view.
func (e Enemy) OnScreen() bool { return e.installed.rules.Field.OnScreen(e.Body) }

// NearestShip returns the living ship nearest to the enemy, centre to centre.
func (e Enemy) NearestShip() (systems.Ship, bool) { return e.installed.game.NearestShip(e.Center()) }

// Toward returns the direction from the enemy's centre to a point.
func (e Enemy) Toward(point fixed.Vec) fixed.Angle { return point.Sub(e.Center()).Angle() }

// Teleport puts the enemy at pos without touching what lies between. Setting
// Pos in Move flies there instead, however far it is.
func (e Enemy) Teleport(pos fixed.Vec) {
	e.Pos, e.Step = pos, fixed.Vec{}
	if shared := e.installed.shared; shared.flying == e.Entity {
		shared.flying = ecs.Entity{}
	}
}

// Spawn makes an enemy of the named kind, with its centre at center and e as
// its Parent. It reports false at the entity limit or the kind's MaxAlive.
// A kind other than e's own and the built-in ones must be in the Kind's Needs.
func (e Enemy) Spawn(kind string, center fixed.Vec) (Enemy, bool) {
	g := e.installed.game
	k := g.Kind(kind)
	if e.installed.shared.kinds[k] == nil {
		panic("the kind " + kind + " is no enemy: spawn it with Game().Kind(name).Spawn")
	}
	child, _ := k.SpawnWith(center.Sub(k.Size().Half()), func(child ecs.Entity) {
		g.Flight.Get(child).Parent = e.Entity
	})
	return e.Other(child)
}

// Remove takes the enemy away quietly: no score, no event and no Died hook.
// To have it die instead, set its Health to 0.
func (e Enemy) Remove() { e.installed.world.Remove(e.Entity) }
