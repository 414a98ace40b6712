package script_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/systems/bullet"
	. "github.com/sortie-engine/sortie/systems/script"
)

var lance = &bullet.Beam{Name: "lance"}

// headings returns those of the dots in whole degrees, in order.
func (s scene) headings() (all []int) {
	for _, c := range s.Game.Course.All() {
		all = append(all, int((c.Now().Heading+deg/2)/deg)%360)
	}
	slices.Sort(all)
	return all
}

func TestVolleysPointWhereTheySay(t *testing.T) {
	for i, c := range []struct {
		step Step
		want []int
	}{
		{Fire(dot), []int{180}},
		{Fire(dot, Aimed), []int{90}},
		{Fire(dot, Aimed, Veer(10*deg)), []int{100}},
		{Fire(dot, Aimed, From(fixed.Pixels(400, 0))), []int{135}},
		{Fire(dot, Aimed, At(fixed.Pixels(600, 900))), []int{0}},
		{Ring(dot, 3, Heading(fixed.Down)), []int{90, 210, 330}},
		{Fan(dot, 3, 40*deg), []int{160, 180, 200}},
		{Fan(dot, 1, 40*deg), []int{180}},
		{During(Wait(3*tick), Spiral(dot, 2, 10*deg, tick)), []int{0, 10, 20, 180, 190, 200}},
	} {
		s := play(t, c.step)
		s.Player(1).Pos = fixed.Pixels(1000-32, 900-15)
		s.Run(5)
		if got := s.headings(); !slices.Equal(got, c.want) {
			t.Errorf("case %d fires at %v, want %v", i, got, c.want)
		}
	}
}

func TestAShotFliesItsCourseAlikeAtEverySpeed(t *testing.T) {
	for name, c := range map[string]struct {
		options []Option
		x, y    int
	}{
		"straight":    {nil, 880, 500},
		"accelerates": {[]Option{Speed(0), Accel(100*pps, 100*pps)}, 850, 500},
		"slows":       {[]Option{Speed(200 * pps), Accel(100*pps, 100*pps)}, 750, 500},
		"half circle": {[]Option{Speed(157 * pps), Turn(90*deg, 0)}, 1000, 300},
		"quarter":     {[]Option{Speed(157 * pps), Turn(90*deg, fixed.Second)}, 900, 243},
		"falls":       {[]Option{Pull(fixed.Down, 50*pps)}, 880, 600},
		"steered":     {[]Option{Then(Wait(fixed.Second), Steer(Heading(fixed.Down), Speed(100*pps)))}, 940, 600},
	} {
		for _, speed := range []int{50, 100, 200} {
			s := play(t, Fire(dot, c.options...))
			s.SetSpeed(speed)
			s.Run(1 + int(2*fixed.Second)/speed)
			if off := s.dots()[0].Sub(fixed.Pixels(c.x, c.y)); !off.Shorter(fixed.Pixels(6, 0)) {
				t.Errorf("%s at %d%% ends %v off", name, speed, off)
			}
		}
	}
}

func TestABulletBurstsWhereItIs(t *testing.T) {
	s := play(t, Fire(dot, Then(Wait(fixed.Second), Ring(dot, 4, Veer(45*deg)), Vanish)))
	s.Run(62)
	gt.Equal(t, "the headings", fmt.Sprint(s.headings()), "[45 135 225 315]")
	near(t, "a shard", s.dots()[0], 940, 500)
	for _, m := range s.Game.Missile.All() {
		gt.Equal(t, "the kind that it is put down to", m.Source, s.Game.Kind("actor").Index())
	}
}

func TestAHomingBulletTurnsBackAndHits(t *testing.T) {
	s := play(t, Fire(dot, Heading(fixed.Down), Speed(300*pps), Then(Home(120*deg))))
	s.Run(31)
	gt.Equal(t, "the heading after half a second", s.headings()[0], 150)
	s.Run(300)
	gt.Equal(t, "the ship's health", s.Player(1).Health, 80)
}

func TestABeamWarnsSweepsAndEndsWithItsOwner(t *testing.T) {
	s := play(t, Beam(lance, Aimed))
	s.Run(60)
	gt.Equal(t, "the health after the warning", s.Player(1).Health, 100)
	s.Run(62)
	gt.Equal(t, "the health after a second in it", s.Player(1).Health, 60)
	gt.Equal(t, "the beams left", len(s.All("lance")), 0)

	s = play(t, Beam(lance, Turn(40*deg, 0))) // the ship is 24° clockwise of it
	s.Run(60 + 25)
	gt.Equal(t, "the health before it is reached", s.Player(1).Health, 100)
	s.Run(25)
	gt.Equal(t, "the health once it has passed", s.Player(1).Health, 80)
	s.Engine().Remove(s.actor)
	s.Run(1)
	gt.Equal(t, "the beams left without their owner", len(s.All("lance")), 0)
}
