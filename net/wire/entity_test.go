package wire_test

import (
	"fmt"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
)

// Where will a bullet be in a second, if it flies right and turns a quarter of the way round?
func ExampleEntity_Advance() {
	bullet := wire.Entity{Course: wire.Course{Speed: 300 * fixed.PixelPerSecond, Turn: 90 * fixed.Degree}, Pace: 100}
	bullet.Step = bullet.Course.Velocity().Over(bullet.Pace)
	for range 60 {
		bullet.Advance()
	}
	fmt.Printf("%.0f px right, %.0f px down\n", bullet.Pos.X.Pixels(), bullet.Pos.Y.Pixels())
	// Output: 193 px right, 188 px down
}
