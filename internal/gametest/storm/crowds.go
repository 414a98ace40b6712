package storm

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/bullet"
	"github.com/sortie-engine/sortie/systems/enemy"
	"github.com/sortie-engine/sortie/systems/script"
)

// crowd keeps n enemies of a kind alive, and has them born anywhere but at the edges.
func crowd(n int, kind *enemy.Kind[struct{}]) ecs.Plugin {
	kind.Name, kind.Health, kind.Size, kind.Looks = "wasp", 30, fixed.Pixels(24, 24), []enemy.Look{{Shape: "triangle"}}
	return every("crowd", 60, func(w *ecs.World, _ int, rng *ecs.Rand) {
		k := systems.Of(w).Kind("wasp")
		for range n - k.Count() {
			k.Spawn(fixed.Pixels(ecs.Between(rng, 150, 1750), ecs.Between(rng, 150, 900)))
		}
	}, kind)
}

// Circling has n enemies that fly a circle every 2 s at 200 px/s. If they are
// facing, their drawings turn with them.
func Circling(n int, facing bool) ecs.Plugin {
	return crowd(n, &enemy.Kind[struct{}]{Move: func(e enemy.Enemy, _ *struct{}) {
		heading := e.Phase + fixed.Left.Over(e.Age)
		if e.Velocity = heading.Velocity(200 * pps); facing {
			e.Angle = heading
		}
	}})
}

// Wobbling has n enemies that drift left, and swing 20 px up and down every second.
func Wobbling(n int) ecs.Plugin {
	return crowd(n, &enemy.Kind[struct{}]{Move: func(e enemy.Enemy, _ *struct{}) {
		e.Velocity = fixed.Velocity{X: -20 * pps, Y: fixed.Scale(125*pps, (e.Phase + fixed.Turn.Over(e.Age)).Sin())}
	}})
}

// Chasing has n enemies that chase the ships at 120 px/s, and jostle to keep apart.
func Chasing(n int) ecs.Plugin {
	return crowd(n, &enemy.Kind[struct{}]{Speed: 120 * pps, Spacing: 28 * fixed.Pixel, Script: script.Chase()})
}

// Homing keeps about n bullets alive that home on the ships for all of their 4 s.
// A gun on the right fires them in fans of five.
func Homing(n int) ecs.Plugin {
	const life = 4 * fixed.Second
	seeker := &bullet.Kind{Name: "seeker", Speed: 240 * pps, Lifetime: life, Margin: 400 * fixed.Pixel}
	gun := &enemy.Kind[struct{}]{Name: "gun", Health: 1000, Looks: []enemy.Look{{Shape: "box"}}, Script: script.Seq(
		script.MoveTo(fixed.Pixels(1500, 520), 0),
		script.Loop(
			script.Fan(seeker, 5, 160*fixed.Degree, script.Aimed, script.Then(script.Home(75*fixed.Degree))),
			script.Wait(5*life/fixed.Duration(n)),
		),
	)}
	return every("seekers", 1, func(w *ecs.World, _ int, _ *ecs.Rand) {
		if k := systems.Of(w).Kind("gun"); k.Count() == 0 {
			k.Spawn(fixed.Pixels(1500, 520))
		}
	}, gun)
}

// Roam returns the keys at a tick of a pilot who flies round and round, and never fires.
func Roam(player wire.PlayerID, tick uint32) wire.Keys {
	round := [...]wire.Keys{wire.Right, wire.Right | wire.Down, wire.Down, 0, wire.Left, wire.Left | wire.Up, wire.Up, 0}
	return round[tick/(31+6*uint32(player))%uint32(len(round))]
}
