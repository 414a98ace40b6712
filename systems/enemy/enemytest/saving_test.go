package enemytest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems/enemy"
)

func TestStateHiddenInAClosureIsCaught(t *testing.T) {
	type moth = enemy.Kind[struct{}]
	for hook, hide := range map[string]func(k *moth, n *int){
		"Born": func(k *moth, n *int) { k.Born = func(e enemy.Enemy, _ *struct{}) { *n++; e.Values[0] = int32(*n) } },
		"Move": func(k *moth, n *int) { k.Move = func(e enemy.Enemy, _ *struct{}) { *n++; e.Values[0] = int32(*n) } },
		"Hit": func(k *moth, n *int) {
			k.Hit = func(_ enemy.Enemy, _ *struct{}, hit enemy.Hit) int { *n++; return min(hit.Damage, *n) }
		},
	} {
		for _, hidden := range []bool{true, false} {
			rules, err := game.NewRules(ecs.NewPlugin("moths", 1, func(w *ecs.World) {
				k := &moth{Name: "moth", Health: 500, Speed: 100 * fixed.PixelPerSecond, Looks: []wire.Look{{Shape: "box"}}}
				if hidden {
					hide(k, new(int))
				} else {
					hide(k, ecs.State[int](w))
				}
				k.Install(w)
			}))
			must(t, err)
			err = subject{rules: rules, kind: "moth"}.survivesSaving()
			if caught := strings.Contains(fmt.Sprint(err), "nothing in a closure"); caught != hidden {
				t.Errorf("%s, hidden %v: got %v", hook, hidden, err)
			}
		}
	}
}
