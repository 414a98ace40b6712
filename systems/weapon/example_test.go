package weapon_test

import (
	"fmt"
	"log"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/bullet"
	"github.com/sortie-engine/sortie/systems/script"
	"github.com/sortie-engine/sortie/systems/ship"
	"github.com/sortie-engine/sortie/systems/weapon"
)

var (
	Dart  = &bullet.Kind{Name: "dart", Friendly: true, Damage: 8, Speed: 550 * fixed.PixelPerSecond}
	Lance = &bullet.Kind{Name: "lance", Friendly: true, Damage: 100, Pierce: 5, Size: fixed.Pixels(60, 30)}
)

var Darts = &weapon.Kind{
	Name: "darts",
	Levels: []weapon.Level{
		{Every: 400 * fixed.Millisecond, Volley: weapon.Fan(Dart, 3, 30*fixed.Degree)},
		{Every: 300 * fixed.Millisecond, Volley: weapon.Fan(Dart, 5, 60*fixed.Degree), Script: script.Home(90 * fixed.Degree)},
	},
	Charges:      []weapon.Charge{{After: fixed.Second, Volley: weapon.One(Lance)}},
	ChargeButton: ship.Button{Key: wire.Button2, Label: "Charge"},
}

var Outfit = &ship.Gear[struct{}]{
	Name: "outfit", Needs: []ecs.Plugin{Darts},
	Born: func(s ship.Ship, _ *struct{}) { Darts.Arm(s, 1) },
}

func Example() {
	rules, err := game.NewRules(Outfit)
	if err != nil {
		log.Fatal(err)
	}
	w, err := game.New(rules, game.Options{})
	if err != nil {
		log.Fatal(err)
	}
	player, _ := w.AddPlayer(1)
	for _, keys := range []wire.Keys{wire.Shoot, wire.Button2, 0} {
		_ = w.ApplyKeys(player, keys, 0)
		fired := map[string]int{}
		for range 60 {
			w.Step()
			for _, shot := range ecs.Events[systems.ShotFired](w.Engine()).All() {
				fired[shot.Kind.Name()]++
			}
		}
		fmt.Println(fired)
	}
	// Output:
	// map[dart:9]
	// map[]
	// map[lance:1]
}
