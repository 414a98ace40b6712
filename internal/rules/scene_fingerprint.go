package rules

import (
	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
)

// A fingerprint digests all that describe reads of a row, with the place where
// the entity's course began standing for its position. It is a sum of words,
// each with a large odd factor of its own. So it can be taken a column at a
// time, and what is mostly 0 can be left out.

// The factors of the place.
const printX, printY = 0xbea235b2a0ab26ad, 0xa22116b9c3fd9d7f

// fingerprints puts those of the rows from first on in sums.
func (t *sceneTable) fingerprints(first int, sums []uint64, tick int64) {
	clock := fixed.Duration(tick) * t.pace
	printBodies(sums, t.entities[first:], t.bodies[first:], t.displays[first:], t.kind.info.Size, uint64(t.pace)*0x9a066965e4811b6b)
	if t.courses != nil {
		printCourses(sums, t.courses[first:], clock)
	} else {
		printMotions(sums, t.motions[first:], clock)
	}
	if t.hulls != nil {
		for i, h := range t.hulls[first:][:len(sums)] {
			sums[i] += uint64(h.Health) * 0x7762b5c964f7585b
		}
	}
	if t.hitboxes != nil {
		for i, h := range t.hitboxes[first:][:len(sums)] {
			sums[i] += uint64(h.Shape)*0x0f74a8c358e4b89f + uint64(h.Size.X)*0x6baf298fa2fda819 + uint64(h.Size.Y)*0x9a9a80fdea7b5bf5
		}
	}
	if t.piercing != nil {
		for i := range sums {
			if t.pierces(first + i) {
				sums[i] += 0x39279a1979952ee7
			}
		}
	}
}

func printBodies(sums []uint64, entities []ecs.Entity, bodies []components.Body, displays []components.Display, usual fixed.Vec, start uint64) {
	entities, bodies, displays = entities[:len(sums)], bodies[:len(sums)], displays[:len(sums)]
	for i := range sums {
		b, d := &bodies[i], &displays[i]
		sum := start + uint64(b.Pos.X)*printX + uint64(b.Pos.Y)*printY + (uint64(entities[i].ID())<<8|uint64(d.Look))*0xbe89d0ff00d38175
		if b.Size != usual {
			sum += uint64(b.Size.X)*0xa7f5050da4a714d3 + uint64(b.Size.Y)*0xafd524fb0fbbc1b9 + 1
		}
		if d.Angle != 0 || d.Values[0]|d.Values[1]|d.Values[2]|d.Values[3] != 0 {
			sum += uint64(d.Angle)*0x68eaed9e903a586d +
				uint64(d.Values[0])*0xa43916b9aa131079 + uint64(d.Values[1])*0xa230a4b0f3d71ceb +
				uint64(d.Values[2])*0x97876a865c181ab1 + uint64(d.Values[3])*0x6e5b33891ed99507
		}
		sums[i] = sum
	}
}

func printMotions(sums []uint64, motions []components.Motion, clock fixed.Duration) {
	x, y := 0xc34457d6ba0fc479-uint64(clock)*printX, 0xfcc18536cfc647f1-uint64(clock)*printY // less the way flown
	for i, m := range motions[:len(sums)] {
		sums[i] += uint64(m.Velocity.X)*x + uint64(m.Velocity.Y)*y
	}
}

func printCourses(sums []uint64, courses []wire.Course, clock fixed.Duration) {
	courses = courses[:len(sums)]
	for i := range sums {
		c := &courses[i]
		sum := uint64(c.Heading)*0xba6dd33e22266a0b + uint64(c.Speed)*0x83c9e5db8f89697f +
			uint64(c.Turn)*0xae5b7a7da9f7e03d + uint64(c.TurnFor)*0x8c39d2ee690383a9 +
			uint64(c.Age-clock)*0x2a9028a20d9604af - uint64(c.Flown().X)*printX - uint64(c.Flown().Y)*printY
		if c.Accel|c.Limit|c.Drift.X|c.Drift.Y|c.Pull.X|c.Pull.Y != 0 {
			sum += uint64(c.Accel)*0x71ad04cf4be4be01 + uint64(c.Limit)*0x1939b0172c97bfa5 +
				uint64(c.Drift.X)*0x96256bbeb51f55bf + uint64(c.Drift.Y)*0xd94d7fdcf41c2ed9 +
				uint64(c.Pull.X)*0x3b0b01d086bfc779 + uint64(c.Pull.Y)*0x44e607c587b8d17b
		}
		sums[i] += sum
	}
}
