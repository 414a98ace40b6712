package systems_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/enemy"
)

func sameEntities(t *testing.T, what string, got []ecs.Entity, want ...ecs.Entity) {
	t.Helper()
	gt.Equal(t, what, fmt.Sprint(got), fmt.Sprint(want))
}

func TestQueriesGoByDistanceAndThenByAge(t *testing.T) {
	a := gt.New(t, 0, "")
	g, gone := a.Game, a.Spawn("rock", 480, 480)
	far, older, younger := a.Spawn("rock", 680, 480), a.Spawn("rock", 580, 480), a.Spawn("rock", 380, 480)
	a.Step()
	a.Enemy(gone).Remove() // which puts the youngest first in storage
	a.Step()
	center := fixed.Pixels(500, 500)
	nearest, _ := g.Nearest(wire.RoleEnemy, center)
	gt.Equal(t, "the nearest", nearest, older)
	sameEntities(t, "within 180 px", slices.Collect(g.Near(wire.RoleEnemy, center, 180*px)), older, younger)
	sameEntities(t, "within 181 px", slices.Collect(g.Near(wire.RoleEnemy, center, 181*px)), older, younger, far)
	sameEntities(t, "within any distance", slices.Collect(g.Near(wire.RoleEnemy, center, 1<<63-1)), older, younger, far)
	sameEntities(t, "from the right", slices.Collect(g.Along(wire.RoleEnemy, fixed.Pixels(900, 500), center)), far, older)
	_, found := g.Nearest(wire.RoleEnemyMissile, center)
	gt.Equal(t, "finding a role that has none", found, false)
}

func TestQueriesPassOverDeadShips(t *testing.T) {
	a := gt.New(t, 2, "")
	a.Player(1).Health = 0
	nearest, _ := a.Game.Nearest(wire.RoleShip, fixed.Vec{})
	gt.Equal(t, "the nearest", nearest, a.Player(2).Entity)
}

func TestQueriesNestInHooksAndAllocateNothing(t *testing.T) {
	a := gt.New(t, 0, "", &enemy.Kind[struct{}]{Name: "mine", Health: 1, Looks: gt.Box, Died: func(e enemy.Enemy, _ *struct{}) {
		for other := range e.Game().Near(wire.RoleEnemy, e.Center(), 30*px) {
			e.Game().Damage(other, 1, 0)
		}
		for other := range e.Game().Along(wire.RoleEnemy, e.Center(), e.Center().Add(fixed.Pixels(0, 60))) {
			e.Game().Damage(other, 1, 0)
		}
	}})
	apart := a.Spawn("mine", 1800, 900)
	blast := func() {
		for i := range 200 {
			a.Spawn("mine", 100+i%20*45, 100+i/20*60)
		}
		a.PlayerMissile(0, fixed.Pixels(110, 110), 0)
		a.Step()
	}
	blast()
	gt.Equal(t, "the one apart being the only one left", a.Has(apart) && a.Game.Kind("mine").Count() == 1, true)
	gt.Equal(t, "the allocations", testing.AllocsPerRun(5, blast), 0)
}

func TestEachSystemSeesWhereThingsAreNow(t *testing.T) {
	var seen []int
	a := gt.New(t, 0, "", ecs.NewPlugin("watch", 1, func(w *ecs.World) {
		for _, stage := range []ecs.Stage{ecs.Input, ecs.Broadcast} {
			w.AddSystem(ecs.System{Name: "at-" + stage.String(), Stage: stage, Run: func(*ecs.Rand) {
				seen = append(seen, len(slices.Collect(systems.Of(w).Near(wire.RolePlayerMissile, fixed.Pixels(200, 0), 10*px))))
			}})
		}
	}))
	a.PlayerMissile(0, fixed.Pixels(100, 0), 6000*pps)
	a.Run(2)
	gt.Equal(t, "the counts", fmt.Sprint(seen), "[0 1 1 0]")
}

func TestClearBulletsLeavesBeamsAndThePlayersMissiles(t *testing.T) {
	a := gt.New(t, 0, "", props)
	ball, plain := a.Spawn("ball", 599, 490), a.EnemyMissile(500, 500)
	left := []ecs.Entity{a.Spawn("ball", 600, 490), a.Spawn("beam", 500, 500), a.PlayerMissile(0, fixed.Pixels(500, 500), 0)}
	a.Step()
	gt.Equal(t, "the count", a.Game.ClearBullets(fixed.Pixels(500, 500), 100*px), 2)
	gt.Equal(t, "the count again", a.Game.ClearBullets(fixed.Pixels(500, 500), 100*px), 0)
	a.Step()
	events := gt.Events[systems.MissileDestroyed](a)
	sameEntities(t, "the cleared", []ecs.Entity{events[0].Missile, events[1].Missile}, ball, plain)
	sameEntities(t, "the rest", slices.DeleteFunc(slices.Clone(left), func(e ecs.Entity) bool { return !a.Has(e) }), left...)
}

// BenchmarkHoming has each of n missiles ask for the nearest of n enemies.
func BenchmarkHoming(b *testing.B) {
	for _, n := range []int{100, 1000, 10_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			rng := ecs.NewRand(1, "places")
			a := gt.New(b, 0, "", ecs.NewPlugin("homing", 1, func(w *ecs.World) {
				g := systems.Of(w)
				w.AddSystem(ecs.System{Name: "homing", Stage: ecs.Input, Run: func(*ecs.Rand) {
					for range n {
						g.Nearest(wire.RoleEnemy, fixed.Pixels(ecs.Between(rng, 0, 1900), ecs.Between(rng, 0, 1000)))
					}
				}})
			}))
			for range n {
				a.Spawn("rock", ecs.Between(rng, 0, 1900), ecs.Between(rng, 0, 1000))
			}
			for b.Loop() {
				a.StepStages(ecs.Input)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/query")
		})
	}
}
