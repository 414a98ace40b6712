package choice_test

import (
	"fmt"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems/bullet"
	"github.com/sortie-engine/sortie/systems/choice"
	"github.com/sortie-engine/sortie/systems/enemy"
	. "github.com/sortie-engine/sortie/systems/script"
	"github.com/sortie-engine/sortie/systems/ship"
	"github.com/sortie-engine/sortie/systems/stage"
)

var Needle = &bullet.Kind{Name: "needle"}

var Difficulty = &choice.Option{Name: "difficulty", Values: []string{"Easy", "Normal", "Lunatic"}, Default: "Normal"}

var Barrage = Loop(
	Ring(Needle, Difficulty.Pick(4, 6, 10)),
	Wait(choice.Pick(Difficulty, 2*fixed.Second, fixed.Second, fixed.Second/2)),
)

var Turret = &enemy.Kind[struct{}]{Name: "turret", Health: 30, Looks: []enemy.Look{{Shape: "box"}}, Script: Barrage}

var Upgrades = &choice.Offer{Name: "upgrades", Title: "Pick an upgrade", Cards: []choice.Card{
	{Title: "Thrusters", Text: "Fly a fifth faster.", Take: func(s ship.Ship) { s.SetSpeed(s.Speed() + 20*fixed.Percent) }},
	{Title: "Spare ship", Text: "One more life.", Take: func(s ship.Ship) { s.SetLives(s.Lives() + 1) }},
	{Title: "Bounty", Text: "1,000 points.", Take: func(s ship.Ship) { s.Score += 1000 }},
}}

var Night = Loop(Ask(Upgrades), Spawn(Turret), Until(Cleared))

var Continue = &choice.Continue{Count: 2, Then: func(s ship.Ship) { s.Score = 0 }}

func Example() {
	rules, err := game.NewRules(&game.Design{Name: "night", Plugins: []ecs.Plugin{
		&stage.Campaign{Name: "stages", Stages: []Step{Night}}, &ship.Lives{}, Continue,
	}})
	if err != nil {
		panic(err)
	}
	w, _ := game.New(rules, game.Options{Choices: "difficulty=easy"})
	player, _ := w.AddPlayer(1)
	w.Step()
	w.Step()
	for _, q := range w.Readings().Offers(player) {
		fmt.Println(q.Title, q.Seconds, w.Choose(player, q.Name, q.Cards[2].Title))
	}
	w.Step()
	s, _ := w.Ship(player)
	fmt.Println(w.Choices(), s.Score)
	// Output:
	// Pick an upgrade 15 <nil>
	// map[difficulty:Easy] 1000
}
