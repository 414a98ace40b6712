package boss_test

import (
	"testing"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/examples/boss"
	"github.com/sortie-engine/sortie/systems/enemy/enemytest"
)

func TestIsSound(t *testing.T) { enemytest.Check(t, boss.Plugin) }

func TestEachPhaseBeginsBehindAShieldAndFiresMore(t *testing.T) {
	const shielded = 3
	a := enemytest.NewWith(t, enemytest.Options{Invulnerable: true}, boss.Kind)
	e := a.Spawn("boss", fixed.Pixels(1500, 400))
	for phase, want := range []int{3, 5, 7 + 12} {
		before := len(a.Shots())
		a.RunUntil(2*fixed.Second, func() bool { return len(a.Shots()) > before })
		if n, look := len(a.Shots())-before, a.Enemy(e).Look; n != want || int(look) != phase {
			t.Errorf("in phase %d it fires %d missiles with look %d, want %d", phase, n, look, want)
		}
		if a.Hit(e, 1000); phase == 2 {
			break
		}
		a.Step()
		a.Hit(e, 500)
		if b := a.Enemy(e); b.Look != shielded || b.Health != 2000-1000*phase {
			t.Errorf("after phase %d it has look %d and health %d", phase, b.Look, b.Health)
		}
		a.Run(1500 * fixed.Millisecond)
	}
	if a.Alive(e) || a.Ship().Score != 5000 {
		t.Errorf("alive is %v and the score %d, want it dead for 5000", a.Alive(e), a.Ship().Score)
	}
}

func TestAimsAtTheShip(t *testing.T) {
	a := enemytest.New(t, boss.Kind)
	a.Ship().Pos = fixed.Pixels(300, 1000)
	a.Spawn("boss", fixed.Pixels(1500, 100))
	a.RunUntil(7*fixed.Second, func() bool { return a.Ship().Health < 100 })
}

func TestWaveTenLastsUntilItDies(t *testing.T) {
	a := enemytest.NewWith(t, enemytest.Options{Wave: 10, Invulnerable: true}, boss.Plugin)
	a.Run(4 * fixed.Second)
	if escorts, bosses := len(a.All("fast")), len(a.All("boss")); escorts != 5 || bosses != 1 {
		t.Fatalf("%d escorts and %d bosses, want 5 and 1", escorts, bosses)
	}
	if a.Run(60 * fixed.Second); a.World.Wave() != 10 {
		t.Fatalf("wave %d began while it lived", a.World.Wave())
	}
	a.Kill(a.All("boss")[0])
	a.RunUntil(4*fixed.Second, func() bool { return a.World.Wave() == 11 })
}
