package game_test

import (
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/driver"
	gt "github.com/sortie-engine/sortie/internal/gametest"
)

// BenchmarkMove moves 10,000 missiles and checks them against the field: through
// the engine's Missiles stage, and in a plain loop over a slice.
func BenchmarkMove(b *testing.B) {
	const n = 10_000
	field, start := fixed.Pixels(500_000, 1080), fixed.Pixels(100, 100)
	speed := 1 * pps // so that none leaves
	b.Run("engine", func(b *testing.B) {
		a := gt.New(b, 0, "game.entity_limit = 20000\ngame.field = [500000, 1080]")
		for range n {
			a.PlayerMissile(0, start, speed)
		}
		driver.Of(a.Engine()).Flush()
		b.ReportAllocs()
		for b.Loop() {
			a.StepStages(ecs.Missiles)
		}
		gt.Equal(b, "missiles", a.Game.Kinds()[kindPlayerMissile].Count(), n)
	})
	b.Run("slice", func(b *testing.B) {
		missiles := make([]plainMissile, n)
		for i := range missiles {
			missiles[i] = plainMissile{start, fixed.Velocity{X: speed}}
		}
		gone, delta := 0, fixed.Duration(len(missiles)/100)
		for b.Loop() {
			gone += movePlainly(missiles, delta, field)
		}
		gt.Equal(b, "missiles gone", gone, 0)
	})
}

type plainMissile struct {
	pos      fixed.Vec
	velocity fixed.Velocity
}

func movePlainly(missiles []plainMissile, delta fixed.Duration, field fixed.Vec) (gone int) {
	for i := range missiles {
		m := &missiles[i]
		m.pos = m.pos.Add(m.velocity.Over(delta))
		if m.pos.X < 0 || m.pos.X > field.X || m.pos.Y < 0 || m.pos.Y > field.Y {
			gone++
		}
	}
	return gone
}
