package enemytest_test

import (
	"fmt"
	"testing"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/systems/enemy"
	"github.com/sortie-engine/sortie/systems/enemy/enemytest"
)

func Example() {
	t := new(testing.T) // a test has its own

	mine := &enemy.Kind[struct{}]{
		Name: "mine", Health: 10, Speed: 100 * fixed.PixelPerSecond,
		Looks: []enemy.Look{{Shape: "star", Color: 0xff5555}},
		Died:  func(e enemy.Enemy, _ *struct{}) { e.Ring(fixed.Left, 8) },
	}
	enemytest.Check(t, mine)

	a := enemytest.New(t, mine)
	e := a.Spawn("mine", fixed.Pixels(1000, 500))
	a.Run(2 * fixed.Second)
	fmt.Println("x:", a.Enemy(e).Pos.X.Pixels())
	a.Kill(e)
	fmt.Println("shots:", len(a.Shots()), "failed:", t.Failed())
	// Output:
	// x: 800
	// shots: 8 failed: false
}
