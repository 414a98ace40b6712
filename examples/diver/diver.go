// Package diver is an enemy that cruises in, locks on to a ship, and dives at it.
package diver

import (
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/systems/enemy"
)

type state struct {
	LockAt fixed.Duration `tune:"lock_at" help:"age at which it stops and locks on"`
	DiveAt fixed.Duration `tune:"dive_at" help:"age at which it dives"`
	Dive   fixed.Speed    `tune:"dive" help:"speed of the dive" min:"1"`
}

// Kind is the plugin.
var Kind = &enemy.Kind[state]{
	Name: "diver", Health: 20, Speed: 300 * fixed.PixelPerSecond, Score: 200, FromWave: 2, Weight: 20,
	Looks: []enemy.Look{{Color: 0x5aa9ff, Sprite: sprite}, {Color: 0xff3b3b, Sprite: sprite}}, Unclamped: true,
	State: state{LockAt: 3 * fixed.Second, DiveAt: 3600 * fixed.Millisecond, Dive: 900 * fixed.PixelPerSecond},
	Move: func(e enemy.Enemy, s *state) {
		if e.Age >= s.DiveAt {
			e.Velocity = (fixed.Left + e.Angle).Velocity(s.Dive)
		} else if ship, ok := e.NearestShip(); ok && e.Age >= s.LockAt {
			e.Velocity, e.Look = fixed.Velocity{}, 1       // it stops and turns red: a warning
			e.Angle = e.Toward(ship.Center()) - fixed.Left // the sprite points left
		}
	},
}

var sprite = []string{
	"......+++",
	"....++##-",
	"...+###-.",
	".++#o##+.",
	"o##oo###o",
	".--#o##-.",
	"...-###+.",
	"....--##+",
	"......---",
}
