package terrain_test

import (
	"fmt"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/systems/terrain"
)

var Rock = &terrain.Wall{Name: "rock", Damage: 30}

var Canyon = Rock.Scroll(120*fixed.PixelPerSecond, terrain.Cave(18,
	"1123456654321111",
	"3221111112345532",
)...)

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
