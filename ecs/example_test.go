package ecs_test

import (
	"fmt"
	"log"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
)

// A plugin lights a spark on every tick, and each burns for 50 ms.
func Example() {
	type fuse struct{ Left fixed.Duration }
	type burntOut struct{ Spark ecs.Entity }

	plugin := ecs.NewPlugin("sparks", 1, func(w *ecs.World) {
		fuses := ecs.Register[fuse](w)
		sparks := w.NewArchetype("spark", fuses)
		events := ecs.Events[burntOut](w)

		w.AddSystem(ecs.System{Name: "light", Stage: ecs.Waves, Run: func(*ecs.Rand) {
			if e, ok := sparks.Spawn(); ok {
				fuses.Get(e).Left = 50 * fixed.Millisecond
			}
		}})
		w.AddSystem(ecs.System{Name: "burn", Stage: ecs.Enemies, Run: func(*ecs.Rand) {
			for e, f := range fuses.All() {
				f.Left -= w.Delta()
				if f.Left <= 0 {
					events.Emit(burntOut{e})
					w.Remove(e)
				}
			}
		}})
	})

	w, err := ecs.New(ecs.Config{Seed: 1}, nil, plugin)
	if err != nil {
		log.Fatal(err)
	}
	for range 5 {
		w.Step()
		for _, event := range ecs.Events[burntOut](w).All() {
			fmt.Println("tick", w.Tick(), "spark", event.Spark.ID())
		}
	}
	// Output:
	// tick 4 spark 1
	// tick 5 spark 2
}

// Ranging over the columns of a query's tables is the fastest way through many entities.
func ExampleQuery() {
	type height struct{ Y fixed.Length }
	type fall struct{ Speed fixed.Speed }

	w, err := ecs.New(ecs.Config{}, nil, ecs.NewPlugin("rain", 1, func(w *ecs.World) {
		heights, falls := ecs.Register[height](w), ecs.Register[fall](w)
		drops := w.NewArchetype("drop", heights, falls)
		falling := w.NewQuery(heights, falls)

		w.AddSystem(ecs.System{Name: "cloud", Stage: ecs.Input, Run: func(*ecs.Rand) {
			if e, ok := drops.Spawn(); ok {
				falls.Get(e).Speed = 120 * fixed.PixelPerSecond
			}
		}})
		w.AddSystem(ecs.System{Name: "fall", Stage: ecs.Missiles, Run: func(*ecs.Rand) {
			for _, t := range falling.Tables() {
				h, f := heights.Column(t), falls.Column(t)
				for i := range h {
					h[i].Y += f[i].Speed.Over(w.Delta())
				}
			}
		}})
	}))
	if err != nil {
		log.Fatal(err)
	}
	w.Step()
	w.Step()
	for e, h := range ecs.Register[height](w).All() {
		fmt.Println("drop", e.ID(), "has fallen", h.Y.Pixels(), "px")
	}
	// Output:
	// drop 1 has fallen 4 px
	// drop 2 has fallen 2 px
}

func ExampleRegister_mistake() {
	type homing struct{ Gain float64 }
	_, err := ecs.New(ecs.Config{}, nil, ecs.NewPlugin("seeker", 1, func(w *ecs.World) { ecs.Register[homing](w) }))
	fmt.Println(err)
	// Output:
	// plugin "seeker": ecs_test.homing.Gain is a float64, which differs between CPUs: use an integer or a unit of package fixed
}
