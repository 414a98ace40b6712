package kernel_test

import (
	"testing"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/kernel"
	"github.com/sortie-engine/sortie/internal/rules/sweep"
)

func TestWhatTouchesIsNear(t *testing.T) {
	rng, touching, far := ecs.NewRand(1, "bounds"), 0, 0
	vec := func(from, to fixed.Length) fixed.Vec {
		return fixed.Vec{X: ecs.Between(rng, from, to) >> ecs.Between(rng, 0, 4), Y: ecs.Between(rng, from, to) >> ecs.Between(rng, 0, 4)}
	}
	solid := func() sweep.Solid {
		const px = fixed.Pixel
		return sweep.Solid{
			Body:    &components.Body{Pos: vec(-200*px, 200*px), Step: vec(-40*px, 40*px), Size: vec(0, 100*px)},
			Hitbox:  &components.Hitbox{Shape: components.Shape(ecs.Between(rng, 0, 2)), Size: vec(0, ecs.Between[fixed.Length](rng, 0, 1)*200*px)},
			Display: &components.Display{Angle: rng.Angle()},
		}
	}
	for range 100_000 {
		a, b := solid(), solid()
		targets := []kernel.Bounds{kernel.BoundsOf(b.Body, b.Hitbox.Size)}
		near := kernel.BoundsOf(a.Body, a.Hitbox.Size).OverlapsAny(targets)
		targets[0] = targets[0].Around(max(a.Body.Size.X, a.Body.Size.Y, a.Hitbox.Size.X, a.Hitbox.Size.Y))
		near = near && (&kernel.Flight{Targets: targets}).Near(a.Body)
		switch touches := new(a.Figure()).Touches(new(b.Figure())); {
		case touches && !near:
			t.Fatalf("%+v with %+v touches %+v with %+v, and is not near it", a.Body, a.Hitbox, b.Body, b.Hitbox)
		case touches:
			touching++
		case !near:
			far++
		}
	}
	if touching < 5000 || far < 5000 {
		t.Errorf("only %d pairs touched, and %d were far apart", touching, far)
	}
}
