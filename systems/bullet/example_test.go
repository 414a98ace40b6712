package bullet_test

import (
	"fmt"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems/bullet"
	"github.com/sortie-engine/sortie/systems/enemy"
)

// A hook fires a bullet of its own kind. Package script has more ways.
func Example() {
	spark := &bullet.Kind{Name: "spark", Damage: 10, Speed: 900 * fixed.PixelPerSecond}
	mine := &enemy.Kind[struct{}]{
		Name: "mine", Health: 10, Looks: []enemy.Look{{Shape: "ring"}}, Needs: []ecs.Plugin{spark},
		Born: func(e enemy.Enemy, _ *struct{}) {
			spark.Fire(e.World(), e.Entity, e.Center(), wire.Course{Heading: e.Aim()})
		},
	}

	rules, _ := game.NewRules(mine)
	w, _ := game.New(rules, game.Options{Spawn: "mine"})
	player, _ := w.AddPlayer(1)
	for range 180 {
		w.Step()
	}
	ship, _ := w.Ship(player)
	fmt.Println(ship.Health)
	// Output: 90
}
