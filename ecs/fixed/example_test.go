package fixed_test

import (
	"fmt"

	"github.com/sortie-engine/sortie/ecs/fixed"
)

func Example() {
	speed := 200 * fixed.PixelPerSecond
	fmt.Println(speed.Over(300 * fixed.Millisecond).Pixels())

	sway := fixed.Scale(80*fixed.Pixel, (30 * fixed.Degree).Sin())
	fmt.Println(sway.Pixels())

	toShip := fixed.Pixels(100, 700).Sub(fixed.Pixels(400, 300))
	shot := toShip.Angle().Velocity(speed).Over(fixed.Second)
	fmt.Printf("%v away; flies %.0f, %.0f\n", toShip.Len().Pixels(), shot.X.Pixels(), shot.Y.Pixels())
	// Output:
	// 60
	// 40
	// 500 away; flies -120, 160
}

func ExampleDuration_Cooldown() {
	var reload fixed.Duration
	for tick := 1; tick <= 60; tick++ {
		if reload.Cooldown(fixed.Second/60, 300*fixed.Millisecond, true) {
			fmt.Println("fires in tick", tick)
		}
	}
	// Output:
	// fires in tick 1
	// fires in tick 19
	// fires in tick 37
	// fires in tick 55
}
