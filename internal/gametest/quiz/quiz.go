// Package quiz is a game for tests that asks every sort of question.
package quiz

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems/choice"
	. "github.com/sortie-engine/sortie/systems/script"
	"github.com/sortie-engine/sortie/systems/ship"
	"github.com/sortie-engine/sortie/systems/stage"
)

var (
	difficulty = &choice.Option{Name: "difficulty", Label: "Difficulty", Values: []string{"Easy", "Normal", "Lunatic"}, Default: "Normal"}
	start      = &choice.Option{Name: "stage", Label: "First stage", Values: []string{"The shore", "The <b>cave"}}

	upgrades = &choice.Offer{Name: "upgrades", Title: "Pick an upgrade", Time: 600 * fixed.Second, Cards: []choice.Card{
		{Title: "Twin shot", Text: "Fire two needles side by side, at the same rate as one.", Take: scores(1)},
		{Title: "Thrusters", Text: "Fly a fifth faster.", Take: scores(2)},
		{Title: "<b>Armour", Text: "Each hit does <i>less damage.", Take: scores(3)},
	}}
)

// scores appends a digit to the score, which so lists the cards that were taken.
func scores(digit int) func(ship.Ship) { return func(s ship.Ship) { s.Score = 10*s.Score + digit } }

var killAll = Call(func(a Actor) {
	for s := range ship.All(a.World()) {
		a.Game().Damage(s.Entity, 1000, 0)
	}
})

// New returns the game. Its first stage only waits. Its second offers one, two or
// three upgrades by the difficulty, and kills everyone. Those who continue win.
func New() *game.Design {
	return &game.Design{Name: "quiz", Plugins: []ecs.Plugin{
		&choice.Continue{Time: 600 * fixed.Second},
		&stage.Campaign{Name: "trip", Start: start, Stages: []Step{
			Wait(600 * fixed.Second),
			Seq(Repeat(difficulty.Pick(1, 2, 3), Ask(upgrades)), killAll, Wait(fixed.Second)),
		}},
	}}
}
