package script_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems/enemy"
	. "github.com/sortie-engine/sortie/systems/script"
)

func TestStepsHappenInOrderAndOnTime(t *testing.T) {
	noted := func(n int) Condition { return enemy.When(func(_ enemy.Enemy, d *diary) bool { return d.N >= n }) }
	for name, c := range map[string]struct {
		script Step
		want   [][2]int
	}{
		"seq":      {Seq(note(1), Wait(tick), note(2), note(3), Wait(10*tick), note(4)), [][2]int{{1, 1}, {2, 2}, {3, 2}, {4, 12}}},
		"repeat":   {Seq(Repeat(2, Repeat(2, note(1)), Wait(3*tick)), Repeat(0, note(9)), note(2)), [][2]int{{1, 1}, {1, 1}, {1, 4}, {1, 4}, {2, 7}}},
		"together": {Seq(Together(Seq(Wait(5*tick), note(1)), Seq(Wait(2*tick), note(2))), note(3)), [][2]int{{2, 3}, {1, 6}, {3, 6}}},
		"during":   {Seq(During(Wait(6*tick), Loop(note(1), Wait(3*tick))), note(2)), [][2]int{{1, 1}, {1, 4}, {2, 7}}},
		"until":    {Seq(Until(noted(2), Loop(note(1), Wait(4*tick))), note(2)), [][2]int{{1, 1}, {1, 5}, {2, 6}}},
		"if":       {Seq(If(noted(1), note(9)), note(1), If(noted(1), Wait(2*tick), note(2))), [][2]int{{1, 1}, {2, 3}}},
		"what was cut short begins anew": {
			Repeat(2, During(Wait(3*tick), Seq(note(1), Wait(9*tick), note(9)))), [][2]int{{1, 1}, {1, 4}},
		},
	} {
		s := play(t, c.script)
		s.Run(40)
		if got := s.noted(); !slices.Equal(got, c.want) {
			t.Errorf("%s: noted %v, want %v", name, got, c.want)
		}
	}
}

func TestAScriptKeepsGameTimeAtEverySpeed(t *testing.T) {
	for _, speed := range []int{50, 100, 150, 200} {
		s := play(t, Loop(note(1), Wait(20*ms)))
		s.SetSpeed(speed)
		s.Run(int(5*fixed.Second) / speed)
		gt.Equal(t, fmt.Sprint("rounds at ", speed), enemy.StateOf[diary](s.Enemy(s.actor)).N, 250)
	}
}

func TestOneOfDrawsEachStep(t *testing.T) {
	s := play(t, Loop(OneOf(note(0), note(1), note(2)), Wait(tick)))
	s.Run(32)
	var seen [3]bool
	for _, n := range s.noted() {
		seen[n[0]] = true
	}
	gt.Equal(t, "the steps drawn", seen, [3]bool{true, true, true})
}

func TestHealthBelowAndCleared(t *testing.T) {
	s := play(t, Until(HealthBelow(65*fixed.Percent)), note(1), Until(Cleared), note(2))
	rock := s.Spawn("rock", 500, 900)
	s.Game.Damage(s.actor, 35, 0)
	s.Run(2)
	s.Game.Damage(s.actor, 1, 0)
	s.Run(2)
	s.Engine().Remove(rock)
	s.Run(2)
	if got := s.noted(); !slices.Equal(got, [][2]int{{1, 3}, {2, 5}}) {
		t.Errorf("noted %v", got)
	}
}

func TestEndlessWorkIsSpreadOverTicks(t *testing.T) {
	s := play(t, Repeat(1<<40, note(1)))
	s.Run(2)
	if n := enemy.StateOf[diary](s.Enemy(s.actor)).N; n < 40_000 || n > 100_000 {
		t.Errorf("%d rounds in two ticks", n)
	}
}

func TestAMistakeStopsTheProgramWithItsLine(t *testing.T) {
	deep := Wait(tick)
	for range 50 {
		deep = Repeat(2, deep)
	}
	for want, step := range map[string]Step{
		"a number in Wait is 2":                Wait(2),
		"a time below 0":                       Wait(-tick),
		"nothing in this Loop takes time":      Loop(Fire(dot)),
		"a number in Fan is 30":                Fan(dot, 3, 30),
		"200 * fixed.PixelPerSecond":           Fire(dot, Speed(200)),
		"a number in MoveTo":                   MoveTo(fixed.Vec{X: 1500, Y: 540}, fixed.Second),
		"a number in HealthBelow":              Until(HealthBelow(65)),
		"Ring is given a count of 0":           Ring(dot, 0),
		"Fire is given no kind":                Fire(nil),
		"Steer does not take the option Then":  Steer(Then(Vanish)),
		"Follow is given an empty Path":        Follow(Path{}),
		"2 to 1000 different points":           Follow(Through(99*pps, fixed.Pixels(1, 1), fixed.Pixels(1, 1))),
		"Until has no condition":               Until(Condition{}),
		"a number in Wait is 3, which is only": Fire(dot, Then(Wait(3))),
	} {
		_, err := game.NewRules(actor(Together(Repeat(2, step))))
		gt.Says(t, err, `plugin "actor"`, "control_test.go:", want)
	}
	_, err := game.NewRules(actor(Spawn(Named("fsat"))))
	gt.Says(t, err, `did you mean "fast"?`)
	_, err = game.NewRules(actor(deep))
	gt.Says(t, err, "nests too deep")
}

func TestARunningScriptAllocatesNothing(t *testing.T) {
	s := play(t, Together(
		Loop(Follow(square)), Spiral(dot, 2, 10*deg, 100*ms, Speed(900*pps), Then(Wait(200*ms), Ring(dot, 3, Speed(900*pps)), Vanish)),
		Loop(Beam(lance, Heading(fixed.Up)), Formation(member, 2, 100*ms, across), Wait(fixed.Second)),
		Loop(Pattern(file(curls), "p.xml", dot)),
	))
	s.Player(1).Health = 1 << 30
	s.Run(1200)
	gt.Equal(t, "allocations in 60 ticks", testing.AllocsPerRun(5, func() { s.Run(60) }), 0)
}
