package seen

import (
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
)

// HomingInterval is the time between two looks of a homing bullet at its target.
// The server and its clients take each look by the same rule, Home.
const HomingInterval = 100 * fixed.Millisecond

// ValueHoming indexes the Values of an enemy's bullet that homes: see PackHoming.
const ValueHoming = 3

const (
	lookBits = 4
	rateUnit = fixed.Degree / 256
)

// MaxLooks is as far ahead as clients are told that a bullet will home.
const MaxLooks = 1<<lookBits - 1

// PackHoming returns a ValueHoming: the most that the bullet turns in a second,
// and how many more looks it will take.
func PackHoming(most fixed.Angle, looks int) int32 {
	return int32(min(most/rateUnit, 1<<26))<<lookBits | int32(min(looks, MaxLooks))
}

// UnpackHoming is the reverse of PackHoming.
func UnpackHoming(value int32) (most fixed.Angle, looks int) {
	return fixed.Angle(value>>lookBits) * rateUnit, int(value & MaxLooks)
}

// Home returns the course from one look to the next, of a bullet that turns
// towards the direction aim by at most an angle in a second.
func Home(c *wire.Course, aim, most fixed.Angle) wire.Course {
	now := c.Now()
	off := (aim - now.Heading + fixed.Turn/2).Normal() - fixed.Turn/2
	if max(off, -off) < fixed.Degree/2 {
		off = 0
	}
	now.Turn, now.TurnFor = fixed.Approach(0, off*fixed.Angle(fixed.Second/HomingInterval), most), HomingInterval
	return now
}
