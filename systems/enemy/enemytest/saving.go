package enemytest

import (
	"errors"
	"fmt"
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/crash"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems"
)

// afterSave is how many ticks a loaded world is compared with its original.
const afterSave = 240

var errSaved = errors.New("the bout has been saved")

// survivesSaving breaks bouts off at several ages, before the first hit and
// after it. Each then goes on beside a new world that has loaded its save.
func (s subject) survivesSaving() error {
	const second = fixed.Second
	for _, c := range []struct{ at, spare fixed.Duration }{
		{second, 10 * second}, {4 * second, 10 * second}, {15 * second, 20 * second},
		{2*second + volley, 2 * second}, {8 * second, 4 * second},
	} {
		p := plan{seed: 1, speed: game.NormalSpeed, count: 3, ships: moving, spare: c.spare}
		err := s.fight(p, func(b *bout) error {
			if b.now < c.at {
				return nil
			}
			if err := s.compareWithLoaded(b.world); err != nil {
				return fmt.Errorf("saved after %v and loaded, %w", b.now, err)
			}
			return errSaved
		})
		if err != nil && !errors.Is(err, errSaved) {
			return err
		}
	}
	return nil
}

func (s subject) compareWithLoaded(original *game.World) error {
	saved, err := original.Save(nil)
	if err != nil {
		return err
	}
	loaded, changes, err := game.Load(s.rules, saved)
	if err != nil {
		return err
	}
	if len(changes) > 0 {
		return fmt.Errorf("it is not the same: %s", changes[0])
	}
	for tick := range afterSave {
		if s.provoke(original, tick) != nil {
			return nil // a fault that saving has no part in is for the other checks
		}
		err := s.provoke(loaded, tick)
		if err == nil && loaded.Digest() != original.Digest() {
			err = fmt.Errorf("it goes on differently after %d ticks", tick+1)
		}
		if err != nil {
			return fmt.Errorf("%w; a save holds components and ecs.State, and nothing in a closure or a Resource", err)
		}
	}
	return nil
}

// provoke runs a tick, with a birth or a round of hits now and then, so that every hook runs.
func (s subject) provoke(w *game.World, tick int) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = crash.Describe(w.Engine(), fault)
		}
	}()
	g := systems.Of(w.Engine())
	if tick == afterSave/2 {
		k := g.Kind(s.kind)
		k.Spawn(k.Birthplace(g.Across(g.View().Size()) / 2))
	}
	if tick > afterSave/2 && tick%20 == 0 {
		var enemies []ecs.Entity
		for e := range g.Flight.All() {
			enemies = append(enemies, e)
		}
		slices.SortFunc(enemies, ecs.Entity.Compare)
		for _, e := range enemies {
			if k := g.KindOf(e); k != nil {
				g.Damage(e, 1+k.FullHealth(e)/4, 1)
			}
		}
	}
	holdWaves(g)
	w.Step()
	return nil
}
