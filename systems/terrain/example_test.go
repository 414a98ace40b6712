package terrain_test

import (
	"fmt"
	"testing"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/systems/enemy/enemytest"
	"github.com/sortie-engine/sortie/systems/stage"
	"github.com/sortie-engine/sortie/systems/terrain"
)

var Rock = &terrain.Wall{Name: "rock", Damage: 30}

var Canyon = Rock.Scroll(120*fixed.PixelPerSecond, terrain.Cave(18,
	"1123456654321111",
	"3221111112345532",
)...)

func ExampleWall_Scroll() {
	a := enemytest.NewWith(new(testing.T), enemytest.Options{Wave: 1}, &stage.Wave{Name: "canyon", Number: 1, Script: Canyon})
	a.Run(fixed.Second)
	fmt.Println(len(a.All("rock")), "blocks have come in")
	// Output: 7 blocks have come in
}

func ExampleCave() {
	for _, row := range terrain.Cave(5, "12210", "10012") {
		fmt.Println(row)
	}
	// Output:
	// ####.
	// .##..
	// .....
	// ....#
	// #..##
}
