// Package starfall is a campaign of three stages for one to four players. The
// ships are in ship.go and weapons.go, their foes in enemies.go and bosses.go,
// the order of it all in stages.go, and what the host's choice changes in difficulty.go.
package starfall

import (
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/examples/campaign/looks"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems/choice"
	"github.com/sortie-engine/sortie/systems/hud"
	"github.com/sortie-engine/sortie/systems/ship"
)

// Game is the plugin.
var Game = &game.Design{
	Name: "starfall", Version: 2, Title: "Starfall", Assets: looks.Files,
	Controls:   ship.Controls{ShowHitbox: true},
	BestScores: &game.BestScores{By: []*choice.Option{difficulty}},
	Tuning:     "[ship]\nspeed = 300\ntouch_damage = 40\nstart = [200, 216]\n",
	Plugins: slices.Concat(
		[]ecs.Plugin{campaign, &ship.Lives{}, outfit, mend, bomb, combo, hud.Tally, looks.Ship},
		gauges, looks.Sounds,
	),
}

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

// middle is half the field's height.
const middle = 540 * px
