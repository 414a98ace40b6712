package enemytest

import (
	"fmt"
	"slices"
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
)

// Check tries every kind that the plugins and their Needs declare, missiles
// apart, and fails the test for the first fault of each. It flies them at every
// game speed and at many heights, past ships that hold still, move or are dead,
// and shoots them at many ages. A kind must:
//
//   - never panic;
//   - stay in bounds: come onto the field, not be flung far off it, show only
//     Looks that it has, and not fill the world to its entity limit;
//   - leave, or die with all its offspring when it is shot where ships can reach it;
//   - be deterministic: the same seed gives the same state in every tick;
//   - count game time and not ticks, so that it does the same at every speed;
//   - allocate nothing, once the world has grown to hold it.
//
// It is safe in parallel tests. To name the line that allocates it raises
// runtime.MemProfileRate for a moment, which skews a -memprofile.
func Check(t testing.TB, plugins ...ecs.Plugin) {
	t.Helper()
	rules, err := game.NewRules(plugins...)
	must(t, err)
	builtin, err := game.NewRules()
	must(t, err)
	checked := false
	for _, k := range rules.Catalogue().Kinds {
		listed := slices.ContainsFunc(plugins, func(p ecs.Plugin) bool { return p.Info().Name == k.Name })
		added := !slices.ContainsFunc(builtin.Catalogue().Kinds, func(b wire.Kind) bool { return b.Name == k.Name })
		if (listed || added) && (k.Role == wire.RoleEnemy || k.Role == wire.RoleOther) {
			checked = true
			if err := (subject{rules, k.Name}).check(); err != nil {
				t.Errorf("%s: %v", k.Name, err)
			}
		}
	}
	if !checked {
		t.Errorf("the plugins declare no kind, so there is nothing to check")
	}
}

// A subject is a kind under test.
type subject struct {
	rules *game.Rules
	kind  string
}

func (s subject) check() error {
	for _, check := range []func() error{s.deterministic, s.endsAtEverySpeed, s.countsGameTime, s.allocatesNothing} {
		if err := check(); err != nil {
			return err
		}
	}
	return nil
}

// patience is how long a kind is left alone before it is shot.
const patience = 60 * fixed.Second

func (s subject) endsAtEverySpeed() error {
	for speed := game.MinSpeed; speed <= game.MaxSpeed; speed++ {
		p := plan{seed: uint64(speed), speed: speed, count: 3, ships: ships(speed % 3), spare: fixed.Duration(speed%16) * fixed.Second}
		if speed%25 == 0 {
			p.spare = patience
		}
		if err := s.fight(p, func(*bout) error { return nil }); err != nil {
			return err
		}
	}
	return nil
}

// deterministic fights each bout once alone, and then twice side by side, since
// state kept outside the world may show only one way or the other.
func (s subject) deterministic() error {
	for how, spare := range []fixed.Duration{still: 2 * fixed.Second, moving: patience / 2, dead: 5 * fixed.Second} {
		p := plan{seed: 1, speed: game.NormalSpeed, count: 3, ships: ships(how), spare: spare}
		var hashes []uint64
		err := s.fight(p, func(b *bout) error {
			hashes = append(hashes, b.world.Hash())
			return nil
		})
		if err != nil {
			return err
		}
		twin, err := s.newBout(p)
		if err != nil {
			return err
		}
		err = s.fight(p, func(b *bout) error {
			if err := twin.step(); err != nil {
				return err
			}
			if n := int(b.world.Tick()); n > len(hashes) || b.world.Hash() != hashes[n-1] || twin.world.Hash() != hashes[n-1] {
				return fmt.Errorf("it is not deterministic: with the same seed, two worlds differ in tick %d; "+
					"keep what it remembers in its state, draw from e.Rand(), and use no clock and no map's order", n)
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}
