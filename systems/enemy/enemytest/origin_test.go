package enemytest_test

import (
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/enemy"
	"github.com/sortie-engine/sortie/systems/enemy/enemytest"
)

// escorted returns a kind whose guard cannot live without it, and then does more.
func escorted(weight int, more func(e enemy.Enemy, m *memory)) *kind {
	guard := &kind{Name: "guard", Health: 10, Weight: weight, Looks: probe(kind{}).Looks}
	guard.Born = func(e enemy.Enemy, _ *memory) {
		parent, _ := e.Other(e.Parent)
		e.Velocity = parent.Velocity
	}
	guard.Move = more
	return probe(kind{Needs: []ecs.Plugin{guard}, Born: func(e enemy.Enemy, _ *memory) { e.Spawn("guard", e.Center()) }})
}

func TestAHelperIsTriedWithItsParent(t *testing.T) {
	gametest.Long(t)
	enemytest.Check(t, escorted(0, nil))
	wantFailure(t, "guard: it depends on the game speed", func(t testing.TB) {
		enemytest.Check(t, escorted(0, func(e enemy.Enemy, _ *memory) { e.Pos.Y += fixed.Pixel }))
	})
	wantFailure(t, "origin_test.go:", func(t testing.TB) { enemytest.Check(t, escorted(5, nil)) }) // a wave would bring it alone
}

func TestWhatOnlyLiesThereNeedNotLeave(t *testing.T) {
	enemytest.Check(t, ecs.NewPlugin("pods", 1, func(w *ecs.World) {
		systems.Of(w).NewKind(wire.Kind{Name: "pod", Size: fixed.Pixels(20, 20), Looks: probe(kind{}).Looks})
	}))
}
