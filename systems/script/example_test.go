package script_test

import (
	"fmt"
	"testing"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/bullet"
	"github.com/sortie-engine/sortie/systems/enemy"
	"github.com/sortie-engine/sortie/systems/enemy/enemytest"
	. "github.com/sortie-engine/sortie/systems/script"
)

var Seed = &bullet.Kind{Name: "seed", Speed: 240 * fixed.PixelPerSecond}

var Flower = &enemy.Kind[struct{}]{
	Name: "flower", Health: 300, Looks: []enemy.Look{{Shape: "star", Color: 0xffd23f}},
	Script: Seq(
		MoveTo(fixed.Pixels(1400, 540), fixed.Second),
		Loop(
			Ring(Seed, 20, Turn(25*fixed.Degree, 0)),
			Wait(600*fixed.Millisecond),
			Fan(Seed, 5, 40*fixed.Degree, Aimed),
			Wait(600*fixed.Millisecond),
		),
	),
}

func Example() {
	rules, err := game.NewRules(Flower) // it brings Seed with it
	if err != nil {
		panic(err)
	}
	w, _ := game.New(rules, game.Options{Spawn: "flower"})
	_, _ = w.AddPlayer(1)
	for range 120 {
		w.Step()
	}
	fmt.Println(systems.Of(w.Engine()).Kind("seed").Count(), "seeds after two seconds")
	// Output: 25 seeds after two seconds
}

var Lance = &bullet.Beam{Name: "lance"}

var Queen = &enemy.Kind[struct{}]{
	Name: "queen", Boss: "The Queen", Health: 900, Looks: []enemy.Look{{Shape: "star", Color: 0xb197fc}},
	Script: Seq(
		MoveTo(fixed.Pixels(1500, 540), 2*fixed.Second),
		Until(HealthBelow(50*fixed.Percent), Loop(Ring(Seed, 16, Aimed), Wait(fixed.Second))),
		Together(
			Spiral(Seed, 3, 17*fixed.Degree, 200*fixed.Millisecond),
			Loop(Beam(Lance, Aimed), Wait(4*fixed.Second)),
		),
	),
}

func ExampleUntil() {
	a := enemytest.New(new(testing.T), Queen)
	queen := a.Spawn("queen", fixed.Pixels(1900, 500))
	a.Run(3 * fixed.Second)
	fmt.Println(len(a.All("lance")), "beams")
	a.Hit(queen, 500)
	a.Run(fixed.Second)
	fmt.Println(len(a.All("lance")), "beam")
	// Output:
	// 0 beams
	// 1 beam
}

func ExampleThen() {
	burst := Fire(Seed, Aimed, Then(Wait(fixed.Second), Ring(Seed, 12), Vanish))
	chase := Fire(Seed, Then(During(Wait(3*fixed.Second), Home(90*fixed.Degree))))
	pounce := Ring(Seed, 12, Accel(240*fixed.PixelPerSecond, 0),
		Then(Wait(fixed.Second), Steer(Aimed, Speed(500*fixed.PixelPerSecond))))

	_, err := game.NewRules(&enemy.Kind[struct{}]{Name: "all", Health: 1, Looks: Flower.Looks, Script: Seq(burst, chase, pounce)})
	fmt.Println(err)
	// Output: <nil>
}

func ExampleFormation() {
	type beeState struct{ Leader bool }
	bee := &enemy.Kind[beeState]{Name: "bee", Health: 10, Looks: Flower.Looks}

	swoop := Through(400*fixed.PixelPerSecond, fixed.Pixels(1960, 200), fixed.Pixels(1000, 700), fixed.Pixels(-40, 300))
	bees := Formation(bee, 6, 250*fixed.Millisecond, swoop.Facing(),
		enemy.Each(func(_ enemy.Enemy, s *beeState, i int) { s.Leader = i == 0 }))

	for _, plugin := range bees.Needs()[1:] {
		fmt.Println(plugin.Info().Name)
	}
	// Output: bee
}
