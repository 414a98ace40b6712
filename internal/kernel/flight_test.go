package kernel

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
)

// A dice draws numbers, of which one in odd is beyond the size that is asked for.
type dice struct {
	*rand.Rand
	odd int
}

// draw returns a number of up to so many bits, and often one at the limit.
func draw[T ~int64](d dice, bits int, signed bool) T {
	n := d.Int64N(1 << d.IntN(bits+1))
	switch {
	case d.IntN(d.odd) == 0:
		n, signed = [...]int64{1 << bits, 1<<d.IntN(63) - 1, math.MinInt64, d.Int64()}[d.IntN(4)], true
	case d.IntN(8) == 0:
		n = 1<<bits - 1
	case d.IntN(7) == 0:
		n = n / 6000 * 6000
	}
	if signed && d.IntN(2) == 0 {
		n = -n
	}
	return T(n)
}

func (d dice) vec(bits int, signed bool) fixed.Vec {
	return fixed.Vec{X: draw[fixed.Length](d, bits, signed), Y: draw[fixed.Length](d, bits, signed)}
}

func (d dice) course() wire.Course {
	bits := 16 + d.IntN(20)/19*11
	speed := func() fixed.Speed { return draw[fixed.Speed](d, bits, true) }
	c := wire.Course{
		Heading: draw[fixed.Angle](d, 50, true), Speed: speed(), Turn: draw[fixed.Angle](d, 31, true),
		TurnFor: draw[fixed.Duration](d, 21, false), Age: draw[fixed.Duration](d, 21, false),
	}
	if d.IntN(8) == 0 {
		c.Accel, c.Limit = draw[fixed.Speed](d, 27, false), speed()
	}
	if d.IntN(8) == 0 {
		c.Drift, c.Pull = fixed.Velocity{X: speed(), Y: speed()}, fixed.Velocity{X: speed() / 64, Y: speed() / 64}
	}
	return c
}

func (d dice) solid() (components.Body, components.Hitbox) {
	return components.Body{Pos: d.vec(28, true), Step: d.vec(25, true), Size: d.vec(26, false)},
		components.Hitbox{Shape: components.Shape(d.IntN(3)), Size: d.vec(d.IntN(2)*27, false)}
}

func (d dice) bullets(n int) *Bullets {
	b, straight := new(Bullets), d.IntN(Block)
	for range n {
		body, _ := d.solid()
		course := d.course()
		if len(b.Courses)%Block < straight {
			course.Turn, course.TurnFor = 0, 0
		}
		b.Bodies, b.Courses = append(b.Bodies, body), append(b.Courses, course)
		b.Lives = append(b.Lives, Life{Left: draw[fixed.Duration](d, 20, false) + 90, Born: d.Uint32N(100)})
	}
	return b
}

func (b *Bullets) clone() *Bullets {
	return &Bullets{slices.Clone(b.Bodies), slices.Clone(b.Courses), slices.Clone(b.Lives)}
}

const allDirty = ^uint64(0)

func TestVectorsFlyAsThePlainLoopDoes(t *testing.T) {
	if !vectors {
		t.Skip("this processor has only the plain loop")
	}
	byVectors := 0
	for seed := range uint64(3000) {
		d := dice{rand.New(rand.NewPCG(seed, 0)), 30 << (seed % 8)}
		f := &Flight{Delta: fixed.Duration(50 + d.IntN(151)), Tick: 7, Field: fixed.Pixels(400, 300)}
		for range d.IntN(4) {
			body, hitbox := d.solid()
			f.Targets = append(f.Targets, BoundsOf(&body, hitbox.Size).Around(draw[fixed.Length](d, 26, false)))
		}
		first, got := d.IntN(4), d.bullets(Block)
		want := got.clone()
		_, n := flyVectors(f, got.clone(), 0, lanes, allDirty)
		byVectors += n / lanes
		for dirty := allDirty; f.Tick < 11; f.Tick++ {
			if g, w := f.Fly(got, first, Block, dirty), f.flyPlainly(want, first, Block); g != w {
				t.Fatalf("seed %d: flagged %064b, want %064b", seed, g, w)
			}
			for i := range Block {
				if got.Bodies[i] != want.Bodies[i] || got.Courses[i] != want.Courses[i] || got.Lives[i] != want.Lives[i] {
					t.Fatalf("seed %d: on the course %+v the body is %+v, want %+v", seed, want.Courses[i], got.Bodies[i], want.Bodies[i])
				}
			}
			i := first + d.IntN(Block-first)
			got.Courses[i].Speed, want.Courses[i].Speed, dirty = 77, 77, 1<<(i-first)
		}
	}
	if byVectors < 1500 {
		t.Errorf("the vectors took only %d of 3,000 groups", byVectors)
	}
}

// BenchmarkFly moves bullets, of which every other 40 curve, past four targets.
func BenchmarkFly(b *testing.B) {
	for _, n := range []int{2048, 102_400} {
		bullets := dice{rand.New(rand.NewPCG(1, 0)), math.MaxInt}.bullets(n)
		f := &Flight{Delta: 1, Tick: 1000, Field: fixed.Pixels(1920, 1080), Targets: make([]Bounds, 4)}
		clean := func(b *Bullets, first, end int) uint64 { return f.Fly(b, first, end, 0) }
		for name, fly := range map[string]func(*Bullets, int, int) uint64{"plain": f.flyPlainly, "vectors": clean} {
			b.Run(fmt.Sprint(name, "-", n), func(b *testing.B) {
				for i := range n {
					bullets.Courses[i] = wire.Course{Heading: fixed.Angle(i) * fixed.Radian, Speed: 1000, Turn: fixed.Angle(i/40%2) * fixed.Radian}
					bullets.Bodies[i] = components.Body{Pos: fixed.Pixels(900, 500), Size: fixed.Pixels(20, 12)}
				}
				for b.Loop() {
					for first := 0; first < n; first += Block {
						fly(bullets, first, first+Block)
					}
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*n), "ns/bullet")
			})
		}
	}
}
