package hud_test

import (
	"fmt"
	"log"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems/hud"
	"github.com/sortie-engine/sortie/systems/ship"
)

var Bombs = &hud.Gauge{Name: "bombs", Label: "Bombs", Style: hud.Pips, Start: 2, Max: 5}

var Bomb = &ship.Gear[struct{}]{
	Name: "bomb", Needs: []ecs.Plugin{Bombs}, Button: ship.Button{Key: wire.Button1, Label: "Bomb"},
	Pressed: func(s ship.Ship, _ *struct{}) {
		if Bombs.Of(s).Spend(1) { // also Get, Set, Add and SetMax
			s.Game().ClearBullets(s.Center(), 700*fixed.Pixel)
		}
	},
}

var Lives = &hud.Gauge{Name: "lives", Label: "Lives", Style: hud.Pips, Read: ship.Ship.Lives}

var Bonus = &hud.Banner{Name: "bonus", Text: "Stage clear", Detail: "Bonus {}", Lifetime: 4 * fixed.Second}

// play returns a world of the plugins, with one player.
func play(plugins ...ecs.Plugin) *game.World {
	rules, err := game.NewRules(plugins...)
	if err != nil {
		log.Fatal(err)
	}
	w, _ := game.New(rules, game.Options{})
	_, _ = w.AddPlayer(1)
	return w
}

func ExampleGauge() {
	w := play(Bomb, Lives, &ship.Lives{Count: 3})
	_ = w.ApplyKeys(1, wire.Button1, 1)
	w.Step()
	s, _ := ship.Get(w.Engine(), 1)
	fmt.Println(Bombs.Of(s).Get(), "bomb and", Lives.Of(s).Get(), "lives")
	// Output: 1 bomb and 3 lives
}

func ExampleBanner() {
	w := play(Bonus)
	Bonus.ShowNumber(w.Engine(), 5000)
	for w.Step(); Bonus.Showing(w.Engine()); {
		w.Step()
	}
	fmt.Println("it showed for", w.Tick(), "ticks")
	// Output: it showed for 240 ticks
}
