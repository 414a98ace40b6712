// Package systems is the game on the engine: ships, missiles, waves and
// collisions. A plugin reaches them through Of. Most of a game is declared with
// the kits below this package, such as enemy, ship and stage. docs/rules.md has
// the rules, and docs/engine.md is the guide.
package systems

import (
	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/host"
	"github.com/sortie-engine/sortie/net/wire"
)

// A Game is one world's game.
type Game struct {
	// The built-in components.
	Body       ecs.Component[components.Body]
	Display    ecs.Component[components.Display]
	Motion     ecs.Component[components.Motion]
	Missile    ecs.Component[components.Missile]
	Hull       ecs.Component[components.Hull]
	Pilot      ecs.Component[components.Pilot]
	Flight     ecs.Component[components.Flight]
	Course     ecs.Component[wire.Course]
	Hitbox     ecs.Component[components.Hitbox]
	Piercing   ecs.Component[components.Piercing]
	Barrier    ecs.Component[components.Barrier]
	Attachment ecs.Component[components.Attachment]

	world   *ecs.World
	options host.Options
	tuning  tuning
	events  events

	kinds   []*Kind
	enemies []*Kind
	kindOf  ecs.Component[ofKind]

	ship, playerMissile, enemyMissile *Kind

	fleet       fleet
	gear        gear
	attachments attachments
	movement    movement
	waves       waves
	collisions  collisions
	view        view
	queries     queries
	nesting     nesting
	ending      *ending
	dying       []ecs.Entity // enemies whose Died hook is running
}

// Plugin returns the game as a plugin, with no kind of enemy. Package game
// installs it in every world.
func Plugin() ecs.Plugin {
	return ecs.NewPlugin("game", 1, func(w *ecs.World) {
		g := ecs.Resource[Game](w)
		g.install(w)

		// The tick. Each kind of enemy adds a system of its own to ecs.Enemies.
		w.AddSystem(ecs.System{Stage: ecs.Players, Name: "players", Run: g.steerShips})
		w.AddSystem(ecs.System{Stage: ecs.Missiles, Name: "movement", Run: g.movement.run})
		w.AddSystem(ecs.System{Stage: ecs.Waves, Name: "waves", Run: g.waves.run})
		w.AddSystem(ecs.System{Stage: ecs.Collisions, Name: "collisions", Run: func(rng *ecs.Rand) {
			g.attachments.follow() // enemies have moved since the ships did
			g.collisions.run(rng)
		}})
		w.AddSystem(ecs.System{Stage: ecs.Snapshot, Name: "departures", Run: g.movement.depart})
	})
}

// Of returns the world's game.
func Of(w *ecs.World) *Game {
	g := ecs.Resource[Game](w)
	if g.world == nil {
		panic("the world has no game: build it with package game")
	}
	return g
}

func (g *Game) install(w *ecs.World) {
	*g = Game{
		Body:    ecs.Register[components.Body](w),
		Display: ecs.Register[components.Display](w),
		Motion:  ecs.Register[components.Motion](w),
		Missile: ecs.Register[components.Missile](w),
		Hull:    ecs.Register[components.Hull](w),
		Pilot:   ecs.Register[components.Pilot](w),
		Flight:  ecs.Register[components.Flight](w),
		kindOf:  ecs.Register[ofKind](w),
		// A component's place here is in the hash, so new ones go last.
		Course:     ecs.Register[wire.Course](w),
		Hitbox:     ecs.Register[components.Hitbox](w),
		Piercing:   ecs.Register[components.Piercing](w),
		Barrier:    ecs.Register[components.Barrier](w),
		Attachment: ecs.Register[components.Attachment](w),

		world:  w,
		tuning: tune(w),
		events: newEvents(w),
	}
	*host.Of(w) = host.Controls{
		Configure: g.configure, AddShip: g.addShip, RemoveShip: g.removeShip,
		Revives: func() bool { return g.tuning.ship.Revive }, Respawn: g.untilRespawn,
		Catalogue: g.catalogue, Entities: g.view.entities, Events: g.clientEvents,
		Seen: &g.view, Helm: g.gear.helm, Repeats: g.repeats,
		Kits: g.kitControls(),
	}
	w.SetEntityLimit(g.tuning.game.EntityLimit)
	g.movement = movement{game: g, moving: w.NewQuery(g.Body, g.Motion)}
	g.attachments = attachments{game: g, attached: w.NewQuery(g.Body, g.Attachment)}
	g.collisions.game, g.view.game, g.view.coursed = g, g, w.NewQuery(g.Course)
	w.OnRestore(g.queries.forget)
	g.installSaving()
	g.installShips()
	g.installMissiles()
	g.waves.install(g)
	g.ending = ecs.State[ending](w)
}

func (g *Game) configure(o host.Options) {
	g.options = o
	if o.Wave > 0 {
		g.waves.Number, g.waves.Next = o.Wave-1, 0
	}
}

// playsRules1 reports whether the world keeps the faults of the rules' first
// version, as a replay that was recorded with it needs.
func (g *Game) playsRules1() bool { return g.options.RulesVersion == 1 }

// Field returns the size of the field.
func (g *Game) Field() fixed.Vec { return g.tuning.game.Field }

// Margin returns how far outside the field an entity may stray before it is removed.
func (g *Game) Margin() fixed.Length { return g.tuning.game.Margin }
