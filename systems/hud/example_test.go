package hud_test

import (
	"fmt"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/hud"
	"github.com/sortie-engine/sortie/systems/ship"
)

// Each wave gives every player a bomb, and says so.
func Example() {
	bombs := &hud.Gauge{Name: "bombs", Label: "Bombs", Style: hud.Pips, Start: 2, Max: 5}
	gift := &hud.Banner{Name: "gift", Text: "Wave {}", Detail: "Have a bomb"}
	supply := ecs.NewPlugin("supply", 1, func(w *ecs.World) {
		g := systems.Of(w)
		g.DirectWaves(func(wave int, rng *ecs.Rand) {
			g.StandardWave(wave, rng)
			gift.ShowNumber(w, wave)
			for s := range ship.All(w) {
				bombs.Of(s).Add(1)
			}
		})
	}, bombs, gift)

	rules, _ := game.NewRules(supply)
	w, _ := game.New(rules, game.Options{Wave: 1})
	_, _ = w.AddPlayer(1)
	w.Step()
	s, _ := ship.Get(w.Engine(), 1)
	fmt.Println(bombs.Of(s).Get(), gift.Showing(w.Engine()))
	// Output: 3 true
}
