// Package inlinetest_test is a game that reaches systems.Game only through the
// kits. It must not import systems: see systems/enemy/inline.go.
package inlinetest_test

import (
	"testing"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems/enemy"
	"github.com/sortie-engine/sortie/systems/enemy/enemytest"
)

type tally struct{ seen int }

func TestLoopsOverNearAlongAndAllAllocateNothing(t *testing.T) {
	enemytest.Check(t, &enemy.Kind[tally]{
		Name: "watcher", Health: 30, Speed: 400 * fixed.PixelPerSecond, Looks: []enemy.Look{{Shape: "box"}},
		Move: func(e enemy.Enemy, t *tally) {
			n := 0
			for range e.Game().Near(wire.RoleEnemy, e.Center(), 300*fixed.Pixel) {
				n++
			}
			for range e.Game().Along(wire.RoleEnemy, e.Center(), fixed.Vec{}) {
				n++
			}
			for range e.Kind().All() {
				n++
			}
			t.seen = n
		},
	})
}
