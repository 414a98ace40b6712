// Package boss is a boss of three phases, and the scripted wave that brings it.
package boss

import (
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/systems/enemy"
)

// The looks. Each phase has the look of its own number.
const (
	calm = iota
	angry
	frantic
	shielded
)

type state struct {
	Station fixed.Length   `tune:"station" help:"how far from the right edge it stops" min:"0"`
	Patrol  fixed.Speed    `tune:"patrol" help:"speed up and down, which each phase adds again" min:"0"`
	Shield  fixed.Duration `tune:"shield" help:"time that it takes no damage when a phase begins"`
	Fan     fixed.Angle    `tune:"fan" help:"angle between two missiles of a spread" min:"0" max:"45"`

	phase       uint8
	shieldUntil fixed.Duration // an age
}

// Kind is the boss alone, which no wave draws. Plugin adds its wave.
var Kind = &enemy.Kind[state]{
	Name: "boss", Health: 3000, Speed: 150 * fixed.PixelPerSecond, Score: 5000, MaxAlive: 1,
	Size: fixed.Pixels(192, 144), Looks: looks,
	ShotEvery: 1600 * fixed.Millisecond, ShotSpeed: 340 * fixed.PixelPerSecond,
	State: state{
		Station: 360 * fixed.Pixel, Patrol: 45 * fixed.PixelPerSecond, Shield: 1500 * fixed.Millisecond, Fan: 12 * fixed.Degree,
	},
	Move: move, Fire: fire, Hit: hit,
}

// holdBack is how long after the boss's death the next wave comes, at the least.
const holdBack = 4 * fixed.Second

func move(e enemy.Enemy, s *state) {
	e.Game().SetNextWave(holdBack)
	e.Look = s.phase
	if e.Age < s.shieldUntil {
		e.Look = shielded
	}
	field := e.Game().Field()
	if e.Pos.X > max(field.X-s.Station, e.Size.X) {
		return
	}
	speed := s.Patrol * fixed.Speed(1+s.phase)
	if e.Pos.Y+e.Size.Y >= field.Y || e.Velocity.Y < 0 && e.Pos.Y > 0 {
		speed = -speed
	}
	e.Velocity = fixed.Velocity{Y: speed}
}

func fire(e enemy.Enemy, s *state) {
	n := 3 + 2*int(s.phase)
	e.Spread(e.Aim(), n, s.Fan*fixed.Angle(n-1))
	if s.phase == frantic {
		e.Ring(e.Rand().Angle(), 12)
	}
}

// hit begins a phase with each third of the boss's health.
func hit(e enemy.Enemy, s *state, h enemy.Hit) int {
	if e.Age < s.shieldUntil {
		return 0
	}
	if s.phase < frantic && 3*(e.Health-h.Damage) <= e.FullHealth()*int(frantic-s.phase) {
		s.phase++
		s.shieldUntil = e.Age + s.Shield
	}
	return h.Damage
}
