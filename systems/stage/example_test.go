package stage_test

import (
	"fmt"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems/enemy"
	"github.com/sortie-engine/sortie/systems/hud"
	. "github.com/sortie-engine/sortie/systems/script"
	"github.com/sortie-engine/sortie/systems/stage"
)

var (
	Moth  = &enemy.Kind[struct{}]{Name: "moth", Health: 15, Score: 100, Looks: []enemy.Look{{Shape: "triangle", Color: 0xffd23f}}}
	Queen = &enemy.Kind[struct{}]{
		Name: "queen", Boss: "The Queen", Health: 300, Looks: Moth.Looks,
		Script: MoveTo(fixed.Pixels(1500, 115), 2*fixed.Second),
	}
)

var dive = Through(400*fixed.PixelPerSecond, fixed.Pixels(1960, 200), fixed.Pixels(900, 600), fixed.Pixels(-40, 900))

var Stages = &stage.Campaign{Name: "stages", Stages: []Step{
	Seq(
		Show(&hud.Banner{Name: "meadow", Text: "The Meadow"}),
		Formation(Moth, 6, 300*fixed.Millisecond, dive), Wait(2*fixed.Second),
		Formation(Moth, 6, 300*fixed.Millisecond, dive.Flipped(540*fixed.Pixel)),
		Until(Cleared),
	),
	Seq(Spawn(Queen), Until(Cleared), Wait(2*fixed.Second)),
}}

var Game = &game.Design{
	Name: "moths", Title: "Moths", Plugins: []ecs.Plugin{Stages},
	Tuning: "[ship]\nspeed = 380\n",
}

var Clock = &hud.Gauge{Name: "clock", Style: hud.Clock, Shared: true, Start: 90}

var ScoreAttack = During(
	Repeat(90, Wait(fixed.Second), Call(func(a Actor) { Clock.In(a.World()).Add(-1) }, Clock)),
	Loop(Formation(Moth, 6, 300*fixed.Millisecond, dive), Wait(fixed.Second)),
)

func ExampleCampaign_againstTheClock() {
	rules, err := game.NewRules(&stage.Campaign{Name: "attack", Stages: []Step{ScoreAttack}})
	if err != nil {
		panic(err)
	}
	w, _ := game.New(rules, game.Options{})
	_, _ = w.AddPlayer(1)
	for !w.Over() {
		w.Step()
	}
	fmt.Println(w.Tick()/60, "s; the clock shows", Clock.In(w.Engine()).Get(), "and won is", w.Won())
	// Output: 90 s; the clock shows 0 and won is true
}

func ExampleCampaign() {
	rules, err := game.NewRules(Game)
	if err != nil {
		panic(err)
	}
	w, _ := game.New(rules, game.Options{})
	player, _ := w.AddPlayer(1)
	_ = w.ApplyKeys(player, wire.Shoot, 1)
	for !w.Over() {
		w.Step()
	}
	fmt.Println("stage", w.Wave(), "won:", w.Won())
	// Output: stage 2 won: true
}
