package sweep

import (
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
)

func TestTheBroadPhaseMissesNothing(t *testing.T) {
	misses, hits := 0, 0
	try := func(s *scatter, times int) {
		for range times {
			missile, target := s.column(1), s.column(1)
			targets := Boxes{}.Append(target.Bodies, target.Hitboxes)
			f, o := missile.At(0).Figure(), target.At(0).Figure()
			switch sees, touches := targets.MayMeet(Boxes{}.Append(missile.Bodies, missile.Hitboxes)), f.Touches(&o); {
			case touches && !sees:
				t.Fatalf("the broad phase missed that %+v meets %+v", f, o)
			case touches:
				hits++
			case !sees:
				misses++
			}
		}
	}
	eachScatter(t, func(s *scatter) { try(s, 100) })
	for _, shaped := range []bool{false, true} { // about the size of a missile
		try(&scatter{rng: ecs.NewRand(1, "small"), grid: fixed.Pixel, place: 50, size: 29, step: 15, shaped: shaped}, 100_000)
	}
	if min(misses, hits) < 10_000 {
		t.Errorf("%d misses and %d hits are too few of one to tell", misses, hits)
	}
}
