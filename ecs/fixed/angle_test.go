package fixed

import (
	"math"
	"math/rand/v2"
	"testing"
)

func radians(a Angle) float64 { return float64(a) / float64(Turn) * 2 * math.Pi }

func TestSineIsWithinFourMillionths(t *testing.T) {
	for a := -2 * Turn; a < 2*Turn; a += 9973 {
		sin, cos := math.Sincos(radians(a))
		if math.Abs(float64(a.Sin())-sin*1e6) > 4 || math.Abs(float64(a.Cos())-cos*1e6) > 4 {
			t.Fatalf("at %v radians: %d and %d, want %v and %v", radians(a), a.Sin(), a.Cos(), sin, cos)
		}
		equal(t, "the sine of the negated angle", (-a).Sin(), -a.Sin())
	}
	equal(t, "a radian, to seven digits", math.Abs(radians(Radian)-1) < 2e-8, true)
}

func TestTheFourDirectionsAreExact(t *testing.T) {
	for a, v := range map[Angle]Vec{Right: Pixels(9, 0), Down: Pixels(0, 9), Left: Pixels(-9, 0), Up: Pixels(0, -9)} {
		equal(t, "the vector", a.Vec(9*Pixel), v)
		equal(t, "a second's flight", a.Velocity(9*PixelPerSecond).Over(Second), v)
		equal(t, "the direction", v.Angle(), a)
	}
	equal(t, "the direction of nothing", Vec{}.Angle(), Right)
}

func TestAngleIsWithinAThousandthOfADegree(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 10_000 {
		v := randomVec(rng)
		a := v.Angle()
		off := math.Remainder(radians(a)-math.Atan2(float64(v.Y), float64(v.X)), 2*math.Pi)
		if a < 0 || a >= Turn || math.Abs(off) > radians(Degree)/1000 {
			t.Fatalf("the angle of %v is %d, off by %v radians", v, a, off)
		}
	}
}

func TestNormalAndOver(t *testing.T) {
	equal(t, "-90°", (-Down).Normal(), Up)
	equal(t, "three turns", (3 * Turn).Normal(), 0)
	equal(t, "a turn a second, for 250 ms", Turn.Over(250*Millisecond), Down)
}
