package ecs

import (
	"cmp"
	"math/bits"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/ecs/internal/plain"
)

// A Rand is a stream of random numbers (SplitMix64), fixed by a seed and a name.
type Rand struct{ start, state uint64 }

// NewRand returns a stream that belongs to no world, such as a bot's.
func NewRand(seed uint64, name string) *Rand {
	start := plain.Mix(plain.Mix(seed) ^ plain.HashName(name))
	return &Rand{start, start}
}

// Rand returns the world's stream of the given name; a system's stream has the
// system's name. Drawing from one stream never changes another.
func (w *World) Rand(name string) *Rand {
	r := w.streamsByName[name]
	if r == nil {
		r = NewRand(w.config.Seed, name)
		w.streams, w.streamsByName[name] = append(w.streams, stream{name, r}), r
	}
	return r
}

type stream struct {
	name string
	*Rand
}

func (s stream) compare(other stream) int { return cmp.Compare(s.name, other.name) }

// Uint64 draws 64 bits.
func (r *Rand) Uint64() uint64 {
	r.state += plain.Golden
	return plain.Mix(r.state)
}

// Chance reports true with probability p.
func (r *Rand) Chance(p fixed.Ratio) bool { return Between(r, 0, fixed.One-1) < p }

// Angle draws a direction.
func (r *Rand) Angle() fixed.Angle { return Between(r, 0, fixed.Turn-1) }

// Between draws uniformly from a to b, both included, in an int or any unit.
func Between[T ~int | ~int64](r *Rand, a, b T) T {
	low, high := min(a, b), max(a, b)
	n, _ := bits.Mul64(r.Uint64(), uint64(high-low)+1)
	return low + T(n)
}
