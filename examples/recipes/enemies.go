package recipes

import (
	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/bullet"
	"github.com/sortie-engine/sortie/systems/choice"
	"github.com/sortie-engine/sortie/systems/enemy"
	. "github.com/sortie-engine/sortie/systems/script"
)

// Seed is a plain bullet.
var Seed = &bullet.Kind{Name: "seed", Speed: 240 * fixed.PixelPerSecond}

// Queen is a boss of two phases.
var Queen = &enemy.Kind[struct{}]{
	Name: "queen", Boss: "The Queen", Health: 900, Size: fixed.Pixels(160, 160),
	Looks: []enemy.Look{{Shape: "star", Color: 0xb197fc}, {Shape: "star", Color: 0xff5d7d}},
	Script: Seq(
		MoveTo(fixed.Pixels(1500, 540), 2*fixed.Second),
		Until(HealthBelow(50*fixed.Percent), Loop(Ring(Seed, 16, Aimed), Wait(fixed.Second))),
		SetLook(1),
		Spiral(Seed, 3, 17*fixed.Degree, 200*fixed.Millisecond),
	),
}

// Blob breaks into three mines.
var Blob = &enemy.Kind[struct{}]{
	Name: "blob", Health: 60, Speed: 80 * fixed.PixelPerSecond, Looks: []enemy.Look{{Shape: "circle", Color: 0x80ed99}},
	Needs: []ecs.Plugin{Mine},
	Died: func(e enemy.Enemy, _ *struct{}) {
		for range 3 {
			e.Spawn("mine", e.Center())
		}
	},
}

// Turret rides on whatever spawned it.
var Turret = &enemy.Kind[struct{}]{
	Name: "turret", Health: 60, ShotEvery: fixed.Second, Looks: []enemy.Look{{Shape: "box", Color: 0xff5d7d}},
	Born: func(e enemy.Enemy, _ *struct{}) {
		e.Game().Attach(e.Entity, components.Attachment{Carrier: e.Parent, Offset: fixed.Pixels(0, -60)})
	},
}

type fort struct{ Turret ecs.Entity }

// Fort cannot be hurt while its turret lives.
var Fort = &enemy.Kind[fort]{
	Name: "fort", Health: 300, Speed: 60 * fixed.PixelPerSecond, Looks: []enemy.Look{{Shape: "hexagon", Color: 0xffb703}},
	Needs: []ecs.Plugin{Turret},
	Born: func(e enemy.Enemy, s *fort) {
		if turret, ok := e.Spawn("turret", e.Center()); ok {
			s.Turret = turret.Entity
		}
	},
	Hit: func(e enemy.Enemy, s *fort, hit enemy.Hit) int {
		if _, alive := e.Other(s.Turret); alive {
			return 0
		}
		return hit.Damage
	},
}

// Difficulty is chosen in the lobby.
var Difficulty = &choice.Option{Name: "difficulty", Values: []string{"Easy", "Normal", "Hard"}, Default: "Normal"}

// Gunner is tougher, and fires more, at a higher difficulty.
var Gunner = &enemy.Kind[struct{}]{
	Name: "gunner", Health: 40, Speed: 150 * fixed.PixelPerSecond, Looks: []enemy.Look{{Shape: "hexagon", Color: 0xffa53d}},
	Born: func(e enemy.Enemy, _ *struct{}) { e.Health += Difficulty.Pick(0, 20, 60).In(e.World()) },
	Script: Loop(
		Wait(choice.Pick(Difficulty, 3*fixed.Second, 2*fixed.Second, fixed.Second)),
		Fan(Seed, Difficulty.Pick(1, 3, 5), 40*fixed.Degree, Aimed),
	),
}

// Fuse bursts every mine after 20 seconds.
var Fuse = ecs.NewPlugin("fuse", 1, func(w *ecs.World) {
	mines := systems.Of(w).Kind("mine")
	w.AddSystem(ecs.System{Name: "fuse", Stage: ecs.Enemies, Before: []string{"mine"}, Run: func(*ecs.Rand) {
		for entity := range mines.All() {
			if e, _ := enemy.Get(w, entity); e.Age > 20*fixed.Second {
				e.Ring(e.Aim(), 8)
				e.Remove()
			}
		}
	}})
}, Mine)
