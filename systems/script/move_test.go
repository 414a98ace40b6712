package script_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/systems/enemy"
	. "github.com/sortie-engine/sortie/systems/script"
)

var (
	square = Through(200*pps, fixed.Pixels(0, 0), fixed.Pixels(200, 0), fixed.Pixels(200, 200), fixed.Pixels(0, 200), fixed.Pixels(0, 0))
	across = Through(600*pps, fixed.Pixels(-100, 700), fixed.Pixels(2000, 700))
)

type rank struct{ I, AtBirth int }

var member = &enemy.Kind[rank]{
	Name: "member", Health: 1, Speed: 300 * pps, Looks: gt.Box, Born: func(_ enemy.Enemy, r *rank) { r.AtBirth = r.I },
}

func TestMoveToArrivesOnTimeAndSweepsItsWay(t *testing.T) {
	for _, speed := range []int{50, 100, 200} {
		s := play(t, MoveTo(fixed.Pixels(1500, 300), 2*fixed.Second))
		s.SetSpeed(speed)
		s.Run(int(fixed.Second)/speed - 1)
		before := s.Enemy(s.actor).Pos
		s.Run(1)
		near(t, "half way, it", s.Enemy(s.actor).Center(), 1250, 400)
		gt.Equal(t, "its step", s.Enemy(s.actor).Step, s.Enemy(s.actor).Pos.Sub(before))
		s.Run(int(3*fixed.Second) / speed)
		gt.Equal(t, "its place", s.Enemy(s.actor).Center(), fixed.Pixels(1500, 300))
	}
}

func TestFollowPassesEveryPointAtAnEvenSpeed(t *testing.T) {
	s := play(t, Follow(square), note(1))
	nearest := fixed.Pixels(99, 0)
	for len(s.noted()) == 0 {
		s.Run(1)
		e := s.Enemy(s.actor)
		if off := e.Center().Sub(fixed.Pixels(1200, 700)); off.Shorter(nearest) {
			nearest = off
		}
		if speed := e.Step.Len().Pixels() * 60; len(s.noted()) == 0 && (speed < 199 || speed > 201) {
			t.Fatalf("in tick %d it flies %.1f px/s", s.Tick(), speed)
		}
	}
	gt.Equal(t, "it passed the far corner", nearest.Shorter(fixed.Pixels(2, 0)), true)
	s.Run(10)
	near(t, "after the loop, it", s.Enemy(s.actor).Center(), 1000, 500)
}

func TestAfterAnOpenPathItFliesOn(t *testing.T) {
	s := play(t, Follow(Through(100*pps, fixed.Pixels(0, 0), fixed.Pixels(0, 100)).Facing()))
	s.Run(121)
	near(t, "it", s.Enemy(s.actor).Center(), 1000, 700)
	gt.Equal(t, "its angle", s.Enemy(s.actor).Angle, fixed.Up)
}

func TestAFormationEntersFromAnySideWithItsValuesAndLeaves(t *testing.T) {
	s := play(t, Formation(member, 3, 500*ms, across.Flipped(540*fixed.Pixel), From(fixed.Pixels(0, 10)),
		enemy.Each(func(_ enemy.Enemy, r *rank, i int) { r.I = 10 + i })))
	s.Run(121)
	var got []string
	for e := range s.Game.Flight.All() {
		if m := s.Enemy(e); m.Kind().Name() == "member" && m.Parent == s.actor {
			got = append(got, fmt.Sprintf("%d at %.0f,%.0f", enemy.StateOf[rank](m).AtBirth, m.Center().X.Pixels(), m.Center().Y.Pixels()))
		}
	}
	slices.Sort(got)
	gt.Equal(t, "the members", fmt.Sprint(got), "[10 at 1100,390 11 at 800,390 12 at 500,390]")
	s.Run(155)
	gt.Equal(t, "the members left", len(s.All("member")), 0)
}

func TestAMirroredPathSwapsLeftAndRight(t *testing.T) {
	at := func(p Path) fixed.Vec {
		s := play(t, Formation(member, 1, 500*ms, p))
		s.Run(60)
		return s.All("member")[0].Pos.Add(s.All("member")[0].Size.Half())
	}
	plain, mirrored := at(across), at(across.Mirrored(900*fixed.Pixel))
	gt.Equal(t, "the mirror image", mirrored, fixed.Vec{X: 1800*fixed.Pixel - plain.X, Y: plain.Y})
}
