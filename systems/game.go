// Package systems is the game on the engine: ships, missiles, waves and
// collisions. A plugin reaches them through Of. Most of a game is declared with
// the kits below this package, such as enemy, ship and stage. docs/rules.md has
// the rules, and docs/engine.md is the guide.
package systems

import (
	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/internal/rules"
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

	rules *rules.Game
}

// Of returns the world's game.
func Of(w *ecs.World) *Game {
	g := ecs.Resource[Game](w)
	if g.rules == nil {
		r := rules.Of(w)
		*g = Game{
			Body: r.Body, Display: r.Display, Motion: r.Motion, Missile: r.Missile, Hull: r.Hull, Pilot: r.Pilot,
			Flight: r.Flight, Course: r.Course, Hitbox: r.Hitbox, Piercing: r.Piercing, Barrier: r.Barrier, Attachment: r.Attachment,
			rules: r,
		}
	}
	return g
}

// Win ends the match as won, unless Lose has ended it.
func (g *Game) Win() { g.rules.Ending.Win() }

// Lose ends the match as lost, unless Win has ended it.
func (g *Game) Lose() { g.rules.Ending.Lose() }

// Won reports whether the match has ended as won. It is then Over too.
func (g *Game) Won() bool { return g.rules.Ending.Won() }

// Over reports whether the match has been ended, or there are players and all
// are dead, with none to respawn.
func (g *Game) Over() bool { return g.rules.Ending.Over() }
