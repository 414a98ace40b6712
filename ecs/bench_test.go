package ecs_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	arche "github.com/mlange-42/arche/ecs"
	"github.com/mlange-42/arche/generic"

	"github.com/sortie-engine/sortie/ecs"
)

const crowd = 10_000

type (
	position struct{ X, Y int64 }
	velocity struct{ X, Y int64 }
)

var shuffled = rand.New(rand.NewPCG(1, 2)).Perm(crowd)

// BenchmarkJobs runs four jobs on this package, and on plain arche for scale.
// Each touches every entity once, and leaves the world with as many.
func BenchmarkJobs(b *testing.B) {
	for _, job := range []string{"iterate", "look-up", "respawn", "toggle"} {
		for i, jobs := range []func() map[string]func(){ourJobs, archeJobs} {
			b.Run(job+"/"+[]string{"sortie", "arche"}[i], func(b *testing.B) {
				run := jobs()[job]
				for b.Loop() {
					run()
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*crowd), "ns/entity")
			})
		}
	}
}

// BenchmarkIdleTick is what a tick costs before any system has work to do.
func BenchmarkIdleTick(b *testing.B) {
	const systems = 16
	w, _ := build(func(w *ecs.World) {
		for i := range systems {
			w.AddSystem(ecs.System{Name: fmt.Sprint("idle", i), Stage: ecs.Enemies, Run: func(*ecs.Rand) {}})
		}
	})
	for b.Loop() {
		w.Step()
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*systems), "ns/system")
}

func ourJobs() map[string]func() {
	var things *ecs.Archetype
	w, _ := build(func(w *ecs.World) {
		things = w.NewArchetype("thing", ecs.Register[position](w), ecs.Register[velocity](w))
		ecs.Register[number](w)
	})
	positions, velocities, numbers := ecs.Register[position](w), ecs.Register[velocity](w), ecs.Register[number](w)
	all := make([]ecs.Entity, crowd)
	spawn := func() {
		for i := range all {
			all[i], _ = things.Spawn()
			*velocities.Get(all[i]) = velocity{1, 1}
		}
		w.Flush()
	}
	spawn()
	return map[string]func(){
		"iterate": func() {
			for _, t := range things.Tables() {
				ps, vs := positions.Column(t), velocities.Column(t)
				for i := range ps {
					ps[i] = position{ps[i].X + vs[i].X, ps[i].Y + vs[i].Y}
				}
			}
		},
		"look-up": func() {
			for _, i := range shuffled {
				positions.Get(all[i]).X++
			}
		},
		"respawn": func() {
			for _, i := range shuffled {
				w.Remove(all[i])
			}
			w.Flush()
			spawn()
		},
		"toggle": func() {
			for _, e := range all {
				numbers.Add(e, number{1})
			}
			w.Flush()
			for _, e := range all {
				numbers.Remove(e)
			}
			w.Flush()
		},
	}
}

func archeJobs() map[string]func() {
	w := arche.NewWorld()
	both, positions, numbers := generic.NewMap2[position, velocity](&w), generic.NewMap[position](&w), generic.NewMap1[number](&w)
	filter := generic.NewFilter2[position, velocity]()
	filter.Register(&w)
	all := make([]arche.Entity, crowd)
	spawn := func() {
		for i := range all {
			all[i] = both.NewWith(&position{}, &velocity{1, 1})
		}
	}
	spawn()
	return map[string]func(){
		"iterate": func() {
			for q := filter.Query(&w); q.Next(); {
				p, v := q.Get()
				*p = position{p.X + v.X, p.Y + v.Y}
			}
		},
		"look-up": func() {
			for _, i := range shuffled {
				positions.Get(all[i]).X++
			}
		},
		"respawn": func() {
			for _, i := range shuffled {
				w.RemoveEntity(all[i])
			}
			spawn()
		},
		"toggle": func() {
			for _, e := range all {
				numbers.Assign(e, &number{1})
			}
			for _, e := range all {
				numbers.Remove(e)
			}
		},
	}
}
