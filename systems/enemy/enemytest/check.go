package enemytest

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/internal/twin"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems/weapon"
)

// Check tries every kind that the plugins and their Needs declare, missiles
// apart, and fails the test for the first fault of each. It flies them at every
// game speed and at many heights, past ships that hold still, move or are dead,
// and shoots them at many ages. A kind must:
//
//   - give every number its unit: a speed under 10 px/s, a time under a tick, or
//     under a hundredth of a pixel, degree or percent is taken to lack one,
//     unless it is a field that is tagged units:"-";
//   - never panic;
//   - stay in bounds: come onto the field, not be flung far off it, show only
//     Looks that it has, and not fill the world to its entity limit;
//   - leave, or die with all its offspring when it is shot where ships can reach it;
//   - be deterministic: the same seed gives the same state in every tick;
//   - go on alike when it is saved and loaded in mid-flight;
//   - count game time and not ticks, so that it does the same at every speed;
//   - allocate nothing, once the world has grown to hold it.
//
// A kind with no Weight that cannot live alone, such as a part of a boss, is
// tried with the parent or the wave that brings it. If another plugin needs it,
// but does not bring it while Check plays, it is put on the field and tried there.
//
// Check also plays ten minutes of a match, with its stages and weapons, once for
// each value of its options, and begins each of the first thousand waves, which
// finds a misspelt kind in a script. Those
// matches, and each stage that they do not reach, must go the same way in a twin
// that runs beside another match, and in a world that is saved and loaded on the
// way. That holds every plugin to determinism, whether or not it declares a kind.
//
// It is safe in parallel tests. To name the line that allocates it raises
// runtime.MemProfileRate for a moment, which skews a -memprofile.
func Check(t testing.TB, plugins ...ecs.Plugin) {
	t.Helper()
	r, err := game.NewRules(plugins...)
	must(t, err)
	d, err := declarations(r, plugins)
	must(t, err)
	faults, kinds := d.faults, added(r, plugins)
	for _, k := range kinds {
		if slices.Contains(d.flawed, k.Name) {
			continue
		}
		s := subject{rules: r, kinds: kinds, kind: k.Name, needed: needed(plugins, k.Name)}
		if err := s.checkWhereItBelongs(slices.Contains(d.drawn, k.Name)); err != nil {
			faults = append(faults, fmt.Errorf("%s: %w", k.Name, err))
		}
	}
	for _, fault := range faults {
		t.Errorf("%v", fault)
	}
	if len(faults) > 0 { // the waves would only meet the same
		return
	}
	weapons := rules.Among[*weapon.Kind](plugins)
	if err := twin.Check(r, game.Options{}, weapons); err != nil {
		t.Errorf("%v", err)
		return
	}
	digest, err := tryWaves(r, weapons)
	if err != nil {
		t.Errorf("%v", err)
	} else if len(kinds) == 0 {
		builtin, err := game.NewRules()
		must(t, err)
		if usual, _ := tryWaves(builtin, nil); digest == usual {
			t.Errorf("the plugins declare no kind and change no match, so there is nothing to check")
		}
	}
}

// added returns the kinds to check: those that the plugins are, or bring.
func added(rules *game.Rules, plugins []ecs.Plugin) (kinds []wire.Kind) {
	for _, k := range rules.Catalogue().Kinds {
		listed := slices.ContainsFunc(plugins, func(p ecs.Plugin) bool { return p.Info().Name == k.Name })
		if (listed || !builtIn(rules, k.Name)) && (k.Role == wire.RoleEnemy || k.Role == wire.RoleOther) {
			kinds = append(kinds, k)
		}
	}
	return kinds
}

// A subject is a kind under test.
type subject struct {
	origin
	rules *game.Rules
	kinds []wire.Kind // all that are being checked
	kind  string
	// needed says that another plugin has it among its Needs, as a script has what it spawns.
	needed bool
}

func (s subject) check() error {
	for _, check := range []func() error{s.givesUnits, s.deterministic, s.survivesSaving, s.fitsTheWorld, s.endsAtEverySpeed, s.countsGameTime, s.allocatesNothing} {
		if err := check(); err != nil {
			return err
		}
	}
	return nil
}

// patience is how long a kind is left alone before it is shot.
const patience = 60 * fixed.Second

// fitsTheWorld lets all the missiles of one of the kind fly.
func (s subject) fitsTheWorld() error {
	return s.fight(plan{seed: 1, speed: game.MaxSpeed, count: 1, ships: moving, spare: patience, missiles: math.MaxInt}, nil)
}

func (s subject) endsAtEverySpeed() error {
	for speed := game.MinSpeed; speed <= game.MaxSpeed; speed++ {
		p := plan{seed: uint64(speed), speed: speed, count: 3, ships: ships(speed % 3), spare: fixed.Duration(speed%16) * fixed.Second}
		if speed%25 == 0 {
			p.spare, p.missiles = patience, someMissiles
		}
		if err := s.fight(p, nil); err != nil {
			return err
		}
	}
	return nil
}

// deterministic fights each bout once alone, and then twice side by side, since
// state kept outside the world may show only one way or the other.
func (s subject) deterministic() error {
	for how, spare := range []fixed.Duration{still: 2 * fixed.Second, moving: patience / 2, dead: 5 * fixed.Second} {
		p := plan{seed: 1, speed: game.NormalSpeed, count: 3, ships: ships(how), spare: spare, missiles: someMissiles}
		var hashes []uint64
		err := s.fight(p, func(b *bout) error {
			hashes = append(hashes, b.digest())
			return nil
		})
		if err != nil {
			return err
		}
		other, err := s.newBout(p)
		if err != nil {
			return err
		}
		err = s.fight(p, func(b *bout) error {
			if err := other.step(); err != nil {
				return err
			}
			if n := int(b.world.Tick()); n > len(hashes) || b.digest() != hashes[n-1] || other.digest() != hashes[n-1] {
				return fmt.Errorf("it is not deterministic: with the same seed, two worlds differ by tick %d; "+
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

// digest is the world's hash, or 0 in most ticks of a crowded one.
func (b *bout) digest() uint64 {
	const crowd, every = 50, 10
	if b.left+b.flying > crowd && b.world.Tick()%every != 0 {
		return 0
	}
	return b.world.Hash()
}
