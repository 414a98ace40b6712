package cli_test

import (
	"context"
	"os"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/server/cli"
	"github.com/sortie-engine/sortie/systems/enemy"
)

// A program's main would be cli.Main(rock). Every command then knows the kind.
func Example() {
	rock := &enemy.Kind[struct{}]{
		Name: "rock", Health: 60, Speed: 60 * fixed.PixelPerSecond,
		Looks: []enemy.Look{{Shape: "hexagon", Color: 0x999999}},
	}
	cli.Run(context.Background(), []string{"trace", "rock", "--y", "300", "--ticks", "2"}, os.Stdout, os.Stderr, rock)
	// Output:
	// tick,x,y,shots
	// 0,1950.000,300.000,0
	// 1,1949.000,300.000,0
	// 2,1948.000,300.000,0
}
