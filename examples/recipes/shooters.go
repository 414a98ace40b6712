// Package recipes holds the samples of docs/recipes.md and other guides, with
// their imports. Its tests show that each does what the manual says.
package recipes

import (
	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems/enemy"
	. "github.com/sortie-engine/sortie/systems/script"
	"github.com/sortie-engine/sortie/systems/ship"
	"github.com/sortie-engine/sortie/systems/stage"
	"github.com/sortie-engine/sortie/systems/terrain"
)

// Vertical is a game whose ships fly up the screen.
var Vertical = &game.Design{
	Name:    "climb",
	Field:   fixed.Pixels(810, 1080),
	Forward: fixed.Up,
	Plugins: []ecs.Plugin{Focus},
}

// Focus slows a ship while Shift is held.
var Focus = &ship.Stance{
	Name:   "focus",
	Button: ship.Button{Key: wire.Button1, Label: "Focus", Default: "Shift"},
	Speed:  40 * fixed.Percent, ShowHitbox: true,
}

// TwinStick is a game of aiming, on a field that is larger than the screen.
var TwinStick = &game.Design{
	Name:     "roam",
	Field:    fixed.Pixels(3840, 2160),
	View:     fixed.Pixels(1920, 1080),
	Controls: ship.TwinStick,
	Plugins:  []ecs.Plugin{Dash, Round, Yard, Night},
	Tuning:   "[ship]\nsize = [44, 44]\nspeed = 320",
}

// Round gives each ship a round hitbox.
var Round = &ship.Gear[struct{}]{
	Name: "round",
	Born: func(s ship.Ship, _ *struct{}) { s.SetHitbox(components.Hitbox{Shape: components.Circle}) },
}

// Dash is a short rush in which a ship cannot be hurt.
var Dash = &ship.Dash{
	Button:   ship.Button{Key: wire.Button1, Label: "Dash", Default: "Shift MouseRight"},
	Distance: 240 * fixed.Pixel, Time: 150 * fixed.Millisecond, Cooldown: fixed.Second, Protects: true,
}

// Yard is a walled arena.
var Yard = &terrain.Map{Name: "yard", Tile: fixed.Pixels(240, 240), Rows: terrain.Lines(`
	################
	#..............#
	#..##......##..#
	#..............#
	#.......#......#
	#..............#
	#..##......##..#
	#..............#
	################
`)}

// Grunt is one of a crowd.
var Grunt = &enemy.Kind[struct{}]{
	Name: "grunt", Health: 15, Size: fixed.Pixels(24, 24), Looks: []enemy.Look{{Shape: "diamond", Color: 0xff6644}},
	Speed: 120 * fixed.PixelPerSecond, Spacing: 28 * fixed.Pixel, Script: Chase(),
}

// Night is two crowds, with an upgrade between them.
var Night = &stage.Campaign{Name: "night", Stages: []Step{
	Seq(Horde(Grunt, 50), Until(Cleared), Ask(Upgrades)),
	Seq(Horde(Grunt, 500), Until(Cleared)),
}}

// Drift is a game whose ships turn, thrust and coast.
var Drift = &game.Design{
	Name: "drift",
	Controls: ship.Controls{
		Turn:  240 * fixed.Degree,
		Accel: 400 * fixed.PixelPerSecond,
		Drag:  60 * fixed.PixelPerSecond,
		Wrap:  true,
	},
	Plugins: []ecs.Plugin{Round},
	Tuning:  "[ship]\nsize = [44, 44]\nspeed = 500",
}

// Mine drifts in any direction, and wraps round the field.
var Mine = &enemy.Kind[struct{}]{
	Name: "mine", Health: 30, Looks: []enemy.Look{{Shape: "ring", Color: 0xc0c0c0}},
	Speed: 90 * fixed.PixelPerSecond, Unclamped: true,
	Born: func(e enemy.Enemy, _ *struct{}) { e.Velocity = e.Rand().Angle().Velocity(e.Speed()) },
	Move: func(e enemy.Enemy, _ *struct{}) {
		field, at := e.Game().Field(), e.Center()
		wrapped := fixed.Vec{X: (at.X + field.X) % field.X, Y: (at.Y + field.Y) % field.Y}
		if wrapped != at {
			e.Teleport(wrapped.Sub(e.Size.Half()))
		}
	},
}
