package script_test

import (
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/systems/bullet"
	"github.com/sortie-engine/sortie/systems/enemy"
	. "github.com/sortie-engine/sortie/systems/script"
)

const (
	tick = fixed.Second / 60
	ms   = fixed.Millisecond
	deg  = fixed.Degree
	pps  = fixed.PixelPerSecond
)

var dot = &bullet.Kind{Name: "dot", Speed: 60 * pps}

// diary is what an actor has noted, and in which ticks.
type diary struct {
	N     int
	What  [32]int
	Ticks [32]uint32
}

func note(what int) Step {
	return enemy.Call(func(e enemy.Enemy, d *diary) {
		if d.N < len(d.What) {
			d.What[d.N], d.Ticks[d.N] = what, e.World().Tick()
		}
		d.N++
	})
}

func actor(steps ...Step) *enemy.Kind[diary] {
	return &enemy.Kind[diary]{Name: "actor", Health: 100, Looks: gt.Box, Script: Seq(steps...)}
}

// A scene is an actor with its centre at (1000, 500), and a ship.
type scene struct {
	gt.Arena
	actor ecs.Entity
}

func play(t *testing.T, steps ...Step) scene {
	t.Helper()
	a := gt.New(t, 1, "", actor(steps...))
	return scene{a, a.Spawn("actor", 980, 480)}
}

// noted returns pairs of what and when.
func (s scene) noted() (all [][2]int) {
	d := enemy.StateOf[diary](s.Enemy(s.actor))
	for i := range min(d.N, len(d.What)) {
		all = append(all, [2]int{d.What[i], int(d.Ticks[i])})
	}
	return all
}

// dots returns their centres.
func (s scene) dots() (all []fixed.Vec) {
	for _, e := range s.All("dot") {
		all = append(all, e.Pos.Add(s.Game.Kind("dot").Size().Half()))
	}
	return all
}

func near(t *testing.T, what string, got fixed.Vec, x, y int) {
	t.Helper()
	if !got.Sub(fixed.Pixels(x, y)).Shorter(fixed.Pixels(1, 0)) {
		t.Errorf("%s is at (%.1f, %.1f), want (%d, %d)", what, got.X.Pixels(), got.Y.Pixels(), x, y)
	}
}
