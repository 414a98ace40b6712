// Package hive is the game Horde. One to four ships have five minutes of air to
// clear an infested deck and kill its queen. The ships are in ship.go, what they
// can gain in upgrades.go, the bugs in bugs.go, and the order of it all in waves.go.
package hive

import (
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/examples/horde/looks"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems/choice"
	"github.com/sortie-engine/sortie/systems/hud"
	"github.com/sortie-engine/sortie/systems/ship"
	"github.com/sortie-engine/sortie/systems/terrain"
)

// Game is the plugin.
var Game = &game.Design{
	Name: "horde", Version: 1, Title: "Horde", Assets: looks.Files,
	Field: xy(3840, 2816), View: xy(1920, 1080), Controls: ship.TwinStick,
	BestScores: &game.BestScores{By: []*choice.Option{difficulty}},
	Tuning:     "[ship]\nsize = [40, 40]\nspeed = 330\ntouch_damage = 30\ntouch_interval = 0.4\n",
	Plugins: slices.Concat(
		[]ecs.Plugin{difficulty, deck, waves, outfit, dash, &ship.Lives{Count: 2}, hud.Tally, looks.Ship},
		gauges, looks.Sounds,
	),
}

var difficulty = &choice.Option{Name: "difficulty", Label: "Difficulty", Values: []string{"Easy", "Normal", "Hard"}, Default: "Normal"}

// deck is a map from Tiled. Its objects mark the burrows and the queen's nest.
var deck = &terrain.Map{Name: "deck", File: "assets/deck.tmx", Solid: "walls"}

// Short names for the units.
const (
	ms  = fixed.Millisecond
	sec = fixed.Second
	deg = fixed.Degree
	px  = fixed.Pixel
	pps = fixed.PixelPerSecond
	pct = fixed.Percent
)

var xy = fixed.Pixels
