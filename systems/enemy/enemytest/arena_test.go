package enemytest_test

import (
	"testing"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems/enemy"
	"github.com/sortie-engine/sortie/systems/enemy/enemytest"
)

func TestRunCountsGameTime(t *testing.T) {
	for speed, ticks := range map[int]uint32{0: 60, 50: 120, 200: 30} {
		a := enemytest.NewWith(t, enemytest.Options{Speed: speed, Tuning: "[enemy.basic]\nspeed = 240"})
		e := a.Spawn("basic", fixed.Pixels(1000, 500))
		a.Run(fixed.Second)
		if x := a.Enemy(e).Pos.X; x != 760*fixed.Pixel || a.World.Tick() != ticks {
			t.Errorf("at speed %d: x is %g in tick %d, want 760 in tick %d", speed, x.Pixels(), a.World.Tick(), ticks)
		}
	}
}

func TestWavesComeOnlyWhenAskedFor(t *testing.T) {
	a := enemytest.New(t)
	a.Game().Schedule(a.Game().Kind("fast"), fixed.Pixels(1900, 500), 29*fixed.Second)
	a.Run(30 * fixed.Second)
	if a.World.Wave() != 0 || len(a.All("fast")) != 1 {
		t.Errorf("wave %d with %d scheduled enemies, want no wave and one", a.World.Wave(), len(a.All("fast")))
	}
	a = enemytest.NewWith(t, enemytest.Options{Wave: 7})
	if a.Step(); a.World.Wave() != 7 {
		t.Errorf("wave %d, want 7", a.World.Wave())
	}
}

func TestTheShipShoots(t *testing.T) {
	a := enemytest.New(t, probe(kind{Score: 70}))
	e := a.Spawn("probe", fixed.Pixels(1500, 100))
	a.Hold(wire.Shoot)
	a.RunUntil(3*fixed.Second, func() bool { return !a.Alive(e) })
	if s := a.Ship(); s.Score != 70 || len(a.Shots()) != 0 {
		t.Errorf("score %d and %d shots by enemies, want 70 and none", s.Score, len(a.Shots()))
	}
}

func TestKillPassesAShieldThatHitDoesNot(t *testing.T) {
	a := enemytest.New(t, probe(kind{
		Hit:  func(_ enemy.Enemy, _ *memory, h enemy.Hit) int { return h.Damage / 100 },
		Died: func(e enemy.Enemy, _ *memory) { e.Ring(fixed.Right, 4) },
	}))
	e := a.Spawn("probe", fixed.Pixels(1000, 500))
	if a.Hit(e, 500); a.Enemy(e).Health != 25 {
		t.Errorf("health %d, want 25", a.Enemy(e).Health)
	}
	a.Kill(e)
	a.Run(10 * fixed.Second)
	shots := a.Shots()
	if a.Alive(e) || len(shots) != 4 {
		t.Fatalf("alive is %v after %d shots, want it dead after 4", a.Alive(e), len(shots))
	}
	for i, s := range shots {
		if want := fixed.Angle(i) * fixed.Down; s.Velocity.Angle() != want || s.Pos != fixed.Pixels(1020, 520) || s.Tick != 0 {
			t.Errorf("shot %d is %+v", i, s)
		}
	}
}

func TestMistakesFailTheTest(t *testing.T) {
	for want, test := range map[string]func(testing.TB){
		`no kind "wasp"`: func(t testing.TB) { enemytest.New(t).Spawn("wasp", fixed.Vec{}) },
		"line 2":         func(t testing.TB) { enemytest.NewWith(t, enemytest.Options{Tuning: "[ship]\nsped = 1"}) },
		"Speed is 300":   func(t testing.TB) { enemytest.NewWith(t, enemytest.Options{Speed: 300}) },
		"after 2 s":      func(t testing.TB) { enemytest.New(t).RunUntil(2*fixed.Second, func() bool { return false }) },
		"MaxAlive": func(t testing.TB) {
			a := enemytest.New(t, probe(kind{MaxAlive: 1}))
			a.Spawn("probe", fixed.Vec{})
			a.Spawn("probe", fixed.Vec{})
		},
		"is gone": func(t testing.TB) {
			a := enemytest.New(t)
			e := a.Spawn("basic", fixed.Vec{})
			a.Kill(e)
			a.Enemy(e)
		},
	} {
		wantFailure(t, want, test)
	}
}
