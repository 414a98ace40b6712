package art_test

import (
	"fmt"
	"log"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems/art"
	"github.com/sortie-engine/sortie/systems/enemy"
	"github.com/sortie-engine/sortie/systems/script"
	"github.com/sortie-engine/sortie/systems/stage"
)

var Scout = &enemy.Kind[struct{}]{Name: "scout", Health: 20, Looks: []enemy.Look{{
	Image: "assets/scout.png", Frames: 4, Size: fixed.Pixels(84, 48),
	Shape: "triangle", Color: 0xe5484d,
}}}

var Ships = &art.Reskin{Kind: "ship", Looks: []art.Look{
	{Image: "assets/ships.png", Rows: 2, Row: 0, Shape: "diamond", Color: 0x4cc9f0},
	{Image: "assets/ships.png", Rows: 2, Row: 1, Shape: "diamond", Color: 0x80ed99},
}}

var Sky = &art.Backdrop{Name: "sky", Color: 0x050816, Planes: []art.Plane{
	{Image: "assets/clouds.png", Speed: 10 * fixed.PixelPerSecond},
	{Image: "assets/hills.png", Speed: 80 * fixed.PixelPerSecond, Top: 800 * fixed.Pixel},
}}

var Boom = &art.Sound{
	Name: "boom", File: "assets/boom.wav",
	On: []art.Cue{art.Death("scout"), art.Event(wire.EventDied)},
}

var Theme = &art.Music{Name: "theme", File: "assets/theme.mp3", Volume: 40 * fixed.Percent}

// A stage opens with its backdrop and its music.
func Example() {
	opening := script.Seq(script.Show(Sky), script.Play(Theme), script.Spawn(Scout))
	rules, err := game.NewRules(&stage.Campaign{Name: "stages", Stages: []script.Step{opening}}, Ships, Boom)
	if err != nil {
		log.Fatal(err)
	}
	catalogue := rules.Catalogue()
	for _, file := range catalogue.Files() {
		fmt.Println(file)
	}
	// Output:
	// assets/boom.wav
	// assets/clouds.png
	// assets/hills.png
	// assets/scout.png
	// assets/ships.png
	// assets/theme.mp3
}
