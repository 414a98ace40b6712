package recipes

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems/choice"
)

// Ranked is a game with a table of best scores for each difficulty.
var Ranked = &game.Design{
	Name:       "ranked",
	Plugins:    []ecs.Plugin{Difficulty},
	BestScores: &game.BestScores{By: []*choice.Option{Difficulty}},
}
