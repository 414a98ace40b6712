// Package rules is the game on the engine: ships, missiles, waves and collisions.
// Each subject is a type, in the files that begin with its name, and a Game holds
// one of each. Whoever runs a world, and the engine's own kits, call them
// directly. Other plugins get systems.Game, which offers a part of this.
package rules

import (
	"io/fs"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/assetfs"
	"github.com/sortie-engine/sortie/internal/legacy"
	"github.com/sortie-engine/sortie/internal/rules/units"
	"github.com/sortie-engine/sortie/net/wire"
)

// A Game is the rules of one world.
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

	Field       Field
	Kinds       Kinds
	Ships       Ships
	Gear        Gear
	Missiles    Missiles
	Bullets     Bullets
	Movement    Movement
	Attachments Attachments
	Waves       Waves
	Collisions  Collisions
	Damage      Damage
	Queries     Queries
	Ending      Ending
	Hazards     Hazards
	Terrain     Terrain
	Events      Events
	Readouts    Readouts
	Choices     Choices
	Scene       Scene
	// Crowds is nil in a game that has none.
	Crowds *Crowds

	// Declared is what plugins add to the catalogue, in Install.
	Declared wire.Catalogue
	// Assets are the game's files, or nil, and Made is what plugins have made of them for the page.
	Assets *fs.FS
	Made   []*assetfs.Made
	// Legacy says which faults of earlier rules the world plays with.
	Legacy *legacy.Rules
	// Units looks for numbers without a unit, once a test has turned it on.
	Units units.Watch

	world     *ecs.World
	options   Options
	tuning    tuning
	installed map[ecs.Plugin]any
}

// Plugin returns the rules as a plugin, with no kind of enemy.
func Plugin(l Layout) ecs.Plugin {
	return ecs.NewPlugin("game", 1, func(w *ecs.World) {
		g := ecs.Resource[Game](w)
		g.install(w, l)

		// The tick. Each kind of enemy adds a system of its own to ecs.Enemies.
		w.AddSystem(ecs.System{Stage: ecs.Players, Name: "players", Run: g.Ships.steer})
		w.AddSystem(ecs.System{Stage: ecs.Missiles, Name: "movement", Run: g.Movement.run})
		w.AddSystem(ecs.System{Stage: ecs.Waves, Name: "waves", Run: g.Waves.run})
		w.AddSystem(ecs.System{Stage: ecs.Collisions, Name: "collisions", Run: func(rng *ecs.Rand) {
			g.Crowds.run()
			g.Attachments.follow() // enemies have moved since the ships did
			g.Hazards.runDown()
			g.Collisions.run(rng)
		}})
		w.AddSystem(ecs.System{Stage: ecs.Snapshot, Name: "departures", Run: func(rng *ecs.Rand) {
			g.Movement.depart(rng)
			g.Ending.decide()
		}})
	})
}

// Of returns a world's rules.
func Of(w *ecs.World) *Game {
	g := ecs.Resource[Game](w)
	if g.world == nil {
		panic("the world has no game: build it with package game")
	}
	return g
}

// install sets the subjects up. The order in which components, archetypes and
// states are first used is in the hash, so new ones go last.
func (g *Game) install(w *ecs.World, l Layout) {
	g.world, g.Legacy, g.installed = w, legacy.Of(w), map[ecs.Plugin]any{}
	g.Assets = l.Assets
	g.Body = ecs.Register[components.Body](w)
	g.Display = ecs.Register[components.Display](w)
	g.Motion = ecs.Register[components.Motion](w)
	g.Missile = ecs.Register[components.Missile](w)
	g.Hull = ecs.Register[components.Hull](w)
	g.Pilot = ecs.Register[components.Pilot](w)
	g.Flight = ecs.Register[components.Flight](w)
	g.Kinds.install(g)
	g.Course = ecs.Register[wire.Course](w)
	g.Hitbox = ecs.Register[components.Hitbox](w)
	g.Piercing = ecs.Register[components.Piercing](w)
	g.Barrier = ecs.Register[components.Barrier](w)
	g.Attachment = ecs.Register[components.Attachment](w)

	g.tuning = tune(w, l)
	w.SetEntityLimit(g.tuning.game.EntityLimit)
	g.Field.install(g, l)
	g.Declared.Forward = g.Field.Forward
	g.Events.install(g)
	g.Movement.install(g)
	g.Attachments.install(g)
	g.Scene.install(g)
	g.Queries.install(g)
	g.Damage.install(g)
	g.Readouts.install(g)
	g.Gear.install(g)
	g.Ships.install(g)
	g.Collisions.install(g)
	g.Missiles.install(g)
	g.Waves.install(g)
	g.Ending.install(g)
	g.Choices.game = g
	g.Hazards.game, g.Terrain.game, g.Bullets.game = g, g, g
	g.Movement.installEntering()
	if l.hasCamera() {
		g.Field.Camera = newCamera(g, l)
	}
}

// Options are those of game.Options that change the rules.
type Options struct {
	Spawn        string
	Wave         int
	Invulnerable bool
}

// Configure is called before the first tick, and before a state is loaded or copied in.
func (g *Game) Configure(o Options) {
	g.options = o
	if o.Wave > 0 {
		g.Waves.Number, g.Waves.Next = o.Wave-1, 0
	} else if stage := g.Choices.Stage; stage != nil {
		g.Waves.Number = stage.Value
	}
}

// Repeats runs a timer for a tick, and returns how often it is due.
func (g *Game) Repeats(timer *fixed.Duration, interval fixed.Duration, wanted bool) int {
	if !g.Legacy.Keeps(legacy.OneShotInATick) {
		return timer.Repeat(g.world.Delta(), interval, wanted)
	}
	if timer.Cooldown(g.world.Delta(), interval, wanted) {
		return 1
	}
	return 0
}
