package journal

import (
	"math"
	"testing"

	"github.com/sortie-engine/sortie/ecs/fixed"
)

func TestAStartFitsAJoin(t *testing.T) {
	if StartOf(0) != (Start{}) || StartOf(Dead) != (Start{Dead: true}) {
		t.Error("the joins of older replays have changed their meaning")
	}
	for given, want := range map[Start]Start{
		{Health: 40, Lives: 2, Limited: true}:              {Health: 40, Lives: 2, Limited: true},
		{Dead: true, Limited: true, Respawn: fixed.Second}: {Dead: true, Limited: true, Respawn: fixed.Second},
		{Dead: true, Respawn: 1}:                           {Dead: true, Respawn: tick},
		{Health: 1 << 30, Lives: 1 << 30, Limited: true}:   {Health: mostAmount, Lives: mostLives, Limited: true},
	} {
		if value := given.Value(); StartOf(value) != want || value > math.MaxInt32 {
			t.Errorf("%+v comes back as %+v", given, StartOf(value))
		}
	}
}
