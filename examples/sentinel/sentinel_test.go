package sentinel

import (
	"testing"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/systems/enemy/enemytest"
)

func TestItIsSound(t *testing.T) {
	if testing.Short() {
		t.Skip("it is long, and has no race to find")
	}
	enemytest.Check(t, Wave)
}

func TestEachPhaseBringsSomethingNew(t *testing.T) {
	a := enemytest.NewWith(t, enemytest.Options{Wave: 12, Invulnerable: true}, Wave)
	a.Run(3 * fixed.Second)
	boss := a.All("sentinel")[0]
	for phase, news := range []string{"petal", "mite", "lance"} {
		if phase > 0 {
			if len(a.All(news)) > 0 {
				t.Errorf("a %s came before its phase", news)
			}
			a.Hit(boss, 530)
		}
		a.RunUntil(fixed.Second, func() bool { return len(a.All(news)) > 0 })
	}
	a.Kill(boss)
	a.RunUntil(15*fixed.Second, func() bool { return a.World.Wave() == 13 })
}
