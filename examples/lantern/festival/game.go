// Package festival is the game Lantern: paper cranes fly up a river on the night
// of a festival, to the moth that is putting its lights out. The cranes are in
// crane.go, the way there in stage.go, and the moth's three cards in boss.go.
package festival

import (
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/examples/lantern/looks"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems/choice"
	"github.com/sortie-engine/sortie/systems/ship"
)

// Game is the plugin.
var Game = &game.Design{
	Name: "lantern", Version: 1, Title: "Lantern", Assets: looks.Files,
	Field: xy(810, 1080), Forward: fixed.Up, Upright: true,
	Tuning: "[ship]\nsize = [48, 48]\nspeed = 380\nhealth = 1\nstart = [110, 160]\n",
	Plugins: slices.Concat(
		gauges, looks.Sounds,
		[]ecs.Plugin{rank, river, &ship.Lives{Count: 3}, continues, crane, focus, flare, graze, looks.Crane},
	),
	BestScores: &game.BestScores{By: []*choice.Option{rank}},
}

var rank = &choice.Option{Name: "rank", Label: "Difficulty", Values: []string{"Easy", "Normal", "Lunatic"}, Default: "Normal"}

// pace and swift are a time and a speed for each rank, in milliseconds and in px/s.
func pace(easy, normal, lunatic fixed.Duration) choice.Picked[fixed.Duration] {
	return choice.Pick(rank, easy*ms, normal*ms, lunatic*ms)
}

func swift(easy, normal, lunatic fixed.Speed) choice.Picked[fixed.Speed] {
	return choice.Pick(rank, easy*pps, normal*pps, lunatic*pps)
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

// middle is half the field's width.
const middle = 405 * px

type none = struct{}
