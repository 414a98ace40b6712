package art_test

import (
	"fmt"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/art"
)

// Night falls, and a bell rings, when the second wave begins.
func Example() {
	night := &art.Backdrop{Name: "night", Planes: []art.Plane{
		{Image: "assets/sky.png", Speed: 10 * fixed.PixelPerSecond},
		{Image: "assets/hills.png", Speed: 80 * fixed.PixelPerSecond, Top: 800 * fixed.Pixel},
	}}
	bell := &art.Sound{Name: "bell", File: "assets/bell.wav"}
	dusk := ecs.NewPlugin("dusk", 1, func(w *ecs.World) {
		systems.Of(w).ScriptWave(2, func(int, *ecs.Rand) {
			night.Show(w)
			bell.Play(w)
		})
	}, night, bell)

	rules, _ := game.NewRules(dusk)
	w, _ := game.New(rules, game.Options{Wave: 2})
	_, _ = w.AddPlayer(1)
	w.Step()
	catalogue := rules.Catalogue()
	fmt.Println(catalogue.Files(), w.Events()[1].Name)
	// Output: [assets/bell.wav assets/hills.png assets/sky.png] sound-bell
}
