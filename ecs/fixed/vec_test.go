package fixed

import (
	"math/big"
	"math/rand/v2"
	"testing"
)

func randomVec(rng *rand.Rand) Vec {
	most := int64(1) << rng.IntN(60)
	return Vec{Length(rng.Int64N(2*most) - most), Length(rng.Int64N(2*most) - most)}
}

func bigSquare(v Vec) *big.Int {
	x, y := big.NewInt(int64(v.X)), big.NewInt(int64(v.Y))
	return x.Add(x.Mul(x, x), y.Mul(y, y))
}

func TestLenAndShorterEqualBigArithmetic(t *testing.T) {
	equal(t, "the length of (3, -4)", Pixels(3, -4).Len(), 5*Pixel)
	equal(t, "the length of nothing", Vec{}.Len(), 0)
	equal(t, "one of two equal vectors being shorter", Pixels(3, 4).Shorter(Pixels(0, -5)), false)
	rng := rand.New(rand.NewPCG(1, 1))
	for range 10_000 {
		v, w := randomVec(rng), randomVec(rng)
		equal(t, "the length", int64(v.Len()), new(big.Int).Sqrt(bigSquare(v)).Int64())
		equal(t, "being shorter", v.Shorter(w), bigSquare(v).Cmp(bigSquare(w)) < 0)
	}
}
