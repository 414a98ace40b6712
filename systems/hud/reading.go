package hud

import (
	"math"

	"github.com/sortie-engine/sortie/internal/net/seen"
)

// A Reading is a gauge's number for one player, or for the match. It is valid
// until the running system returns.
type Reading struct{ values *[4]int32 }

// Get returns the number.
func (r Reading) Get() int { return int(r.values[seen.ReadoutNumber]) }

// Set sets the number, kept from 0 to the gauge's Max if it has one.
func (r Reading) Set(n int) { r.set(int64(n)) }

// Add adds n, which may be negative, and returns the new number.
func (r Reading) Add(n int) int {
	r.set(int64(r.Get()) + int64(clamp(int64(n))))
	return r.Get()
}

// Spend takes n away and reports true, unless there is less than n.
func (r Reading) Spend(n int) bool {
	if r.Get() < n {
		return false
	}
	r.Add(-n)
	return true
}

// SetMax replaces the gauge's Max for this reading.
func (r Reading) SetMax(n int) {
	r.values[seen.ReadoutMax] = max(clamp(int64(n)), 0)
	r.Set(r.Get())
}

func (r Reading) set(n int64) {
	if most := r.values[seen.ReadoutMax]; most > 0 {
		n = min(max(n, 0), int64(most))
	}
	r.values[seen.ReadoutNumber] = clamp(n)
}

func clamp(n int64) int32 { return int32(min(max(n, math.MinInt32), math.MaxInt32)) }
