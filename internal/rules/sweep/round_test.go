package sweep

import (
	"math/big"
	"slices"
	"testing"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
)

// The reference shares no arithmetic with the package. It lists the offsets
// between every two corners at both ends of a part of the tick, and asks in
// numbers of any size whether zero lies in a triangle of them, or is within
// reach of a line between two.

type point struct{ x, y *big.Int }

func mulAdd(a, b, c, d *big.Int) *big.Int {
	sum := new(big.Int).Mul(a, b)
	return sum.Add(sum, new(big.Int).Mul(c, d))
}

func (p point) dot(o point) *big.Int   { return mulAdd(p.x, o.x, p.y, o.y) }
func (p point) cross(o point) *big.Int { return mulAdd(p.x, o.y, new(big.Int).Neg(p.y), o.x) }

func corners(f *Figure) []fixed.Vec {
	left, top, right, bottom := f.Pos.X+f.radius, f.Pos.Y+f.radius, f.Pos.X+f.Size.X-f.radius, f.Pos.Y+f.Size.Y-f.radius
	all := []fixed.Vec{{X: left, Y: top}, {X: right, Y: bottom}, {X: left, Y: bottom}, {X: right, Y: top}}
	switch {
	case f.radius == 0:
		return all
	case f.rising:
		return slices.Compact(all[2:])
	}
	return slices.Compact(all[:2])
}

// slowTouch judges the tick up to the moment until/roundMoments.
func slowTouch(a, b *Figure, until int64) bool {
	number := func(l fixed.Length) *big.Int { return big.NewInt(int64(l)) }
	scale, step := big.NewInt(roundMoments), a.Step.Sub(b.Step)
	var points []point
	for _, p := range corners(a) {
		for _, q := range corners(b) {
			for _, moment := range []int64{0, until} {
				end, back := p.Sub(q), big.NewInt(moment-roundMoments)
				points = append(points, point{mulAdd(number(end.X), scale, number(step.X), back), mulAdd(number(end.Y), scale, number(step.Y), back)})
			}
		}
	}
	reach := new(big.Int).Mul(number(a.radius+b.radius), scale)
	reach.Mul(reach, reach)
	sides := make([][]int, len(points))
	for i, p := range points {
		if p.dot(p).Cmp(reach) < 0 {
			return true
		}
		for _, q := range points {
			line, area := point{new(big.Int).Sub(q.x, p.x), new(big.Int).Sub(q.y, p.y)}, p.cross(q)
			sides[i] = append(sides[i], area.Sign())
			if p.dot(line).Sign() < 0 && q.dot(line).Sign() > 0 && area.Mul(area, area).Cmp(new(big.Int).Mul(reach, line.dot(line))) < 0 {
				return true
			}
		}
	}
	for i := range points {
		for j := range points {
			for k := range points {
				if sides[i][j] > 0 && sides[j][k] > 0 && sides[k][i] > 0 {
					return true
				}
			}
		}
	}
	return false
}

func TestRoundFiguresEqualASlowReference(t *testing.T) {
	rng, hits, misses := ecs.NewRand(1, "test"), 0, 0
	for range 3000 {
		// The small grids make outlines that only touch, and the large ones overflow 128 bits.
		grid := []fixed.Length{1, 1, fixed.Pixel, 50_000*fixed.Pixel + 1}[ecs.Between(rng, 0, 3)]
		vec := func(low, high fixed.Length) fixed.Vec {
			return fixed.Vec{X: grid * ecs.Between(rng, low, high), Y: grid * ecs.Between(rng, low, high)}
		}
		a, b := Circle(vec(-9, 9), vec(1, 5).X), Figure{Body: components.Body{Pos: vec(-9, 9), Size: vec(0, 9)}}
		if rng.Chance(60 * fixed.Percent) {
			a = capsule(vec(-9, 9), vec(-8, 8), vec(1, 3).X)
		}
		if rng.Chance(60 * fixed.Percent) {
			b = capsule(vec(-9, 9), vec(-ecs.Between[fixed.Length](rng, 0, 8), 0), vec(1, 3).X)
		}
		if rng.Chance(80 * fixed.Percent) {
			a.Step, b.Step = vec(-20, 20), vec(-3, 3)
		}
		when, met := a.meet(&b)
		if want := slowTouch(&a, &b, roundMoments); met != want || b.Touches(&a) != want {
			t.Fatalf("%+v and %+v: met is %v and the reverse %v, want %v", a, b, met, b.Touches(&a), want)
		}
		if !met {
			misses++
			continue
		}
		hits++
		// The moment is found with a step rounded to whole units, which is as good on a large grid.
		if n := int64(when.num); grid > fixed.Pixel && (n > 1 && slowTouch(&a, &b, n-1) || !slowTouch(&a, &b, min(n+2, roundMoments))) {
			t.Fatalf("%+v and %+v do not begin to overlap at %v", a, b, when)
		}
	}
	if min(hits, misses) < 700 {
		t.Errorf("%d hits and %d misses are too few of one to tell", hits, misses)
	}
}
