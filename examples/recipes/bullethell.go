package recipes

import (
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/systems/bullet"
	"github.com/sortie-engine/sortie/systems/enemy"
	. "github.com/sortie-engine/sortie/systems/script"
	"github.com/sortie-engine/sortie/systems/ship"
)

// Witch is a boss of two timed phases.
var Witch = &enemy.Kind[struct{}]{
	Name: "witch", Boss: "The Witch", Looks: []enemy.Look{{Shape: "star", Color: 0xb197fc}},
	Phases: []enemy.Phase{{
		Title: "Falling Seeds", Health: 1000, Limit: 30 * fixed.Second, Bonus: 20_000,
		Intro:  MoveTo(fixed.Pixels(1500, 540), 2*fixed.Second),
		Script: Loop(Ring(Seed, 24), Wait(fixed.Second)),
	}, {
		Title: "Curving Stars", Health: 1300, Limit: 40 * fixed.Second, Bonus: 30_000,
		Script: Loop(Ring(Snake, 6, Turn(55*fixed.Degree, 2*fixed.Second)), Wait(fixed.Second)),
	}},
}

// Snake is a curved laser.
var Snake = &bullet.Kind{Name: "snake", Radius: 5 * fixed.Pixel, Ribbon: fixed.Second}

// Graze scores for each bullet that passes close by.
var Graze = &ship.Graze{Radius: 40 * fixed.Pixel, Score: 200}

// Gem is drawn to a ship that is near it, or far forward.
var Gem = &ship.Pickup{
	Name: "gem", Looks: []ship.Look{{Shape: "diamond", Color: 0x5cc8ff}}, Chance: fixed.One,
	Magnet: 90 * fixed.Pixel, Line: 360 * fixed.Pixel,
	Taken: func(s ship.Ship) { s.Score += 1000 },
}
