package enemytest

import (
	"fmt"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/crash"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/ship"
	"github.com/sortie-engine/sortie/systems/weapon"
)

const (
	wavesBegun = 1000
	waveSeeds  = 2
	match      = 600 * fixed.Second
)

// tryWaves looks for faults in what directs a match and in what the ships carry,
// and returns a digest of what happened.
func tryWaves(rules *game.Rules, weapons []*weapon.Kind) (digest uint64, err error) {
	plans, err := matchPlans(rules)
	if err != nil {
		return 0, err
	}
	for _, p := range plans {
		b, err := subject{rules: rules, origin: origin{wave: 1}}.newBout(p)
		if err != nil {
			return 0, err
		}
		b.weapons = weapons
		for b.now < match && !b.world.Over() {
			if err := b.step(); err != nil {
				return 0, fmt.Errorf("wave %d: %w", b.game.Wave(), err)
			}
		}
		digest += b.world.Hash()
	}
	begun, err := beginWaves(rules)
	return digest + begun, err
}

// matchPlans has a match with mortal ships, one without, and one more for each
// value of an option that is not its default.
func matchPlans(rules *game.Rules) ([]plan, error) {
	w, err := game.New(rules, game.Options{})
	if err != nil {
		return nil, err
	}
	safe := plan{speed: game.MaxSpeed, ships: moving, missiles: someMissiles, waves: true}
	mortal := safe
	mortal.mortal, mortal.spare = true, match // so that enemies live to hurt the ships
	plans := []plan{safe, mortal}
	for _, option := range w.Readings().Options() {
		for i, value := range option.Cards {
			if i != option.Chosen {
				safe.choices = option.Name + "=" + value.Title
				plans = append(plans, safe)
			}
		}
	}
	return plans, nil
}

// rearm gives each ship one of the weapons at random, at any of its levels.
func (b *bout) rearm() {
	for s := range ship.All(b.world.Engine()) {
		k := b.weapons[ecs.Between(b.rng, 0, len(b.weapons)-1)]
		k.Arm(s, ecs.Between(b.rng, 1, len(k.Levels)))
	}
}

// beginWaves has every wave begin, one a tick, and returns a digest of what they bring.
func beginWaves(rules *game.Rules) (digest uint64, err error) {
	for seed := range uint64(waveSeeds) {
		w, err := game.New(rules, game.Options{Seed: seed, Invulnerable: true})
		if err != nil {
			return 0, err
		}
		if _, err := w.AddPlayer(1); err != nil {
			return 0, err
		}
		for i := 0; i < wavesBegun && !w.Over(); i++ {
			if err := beginWave(w); err != nil {
				return 0, err
			}
		}
		digest += w.Hash()
	}
	return digest, nil
}

func beginWave(w *game.World) (err error) {
	g := systems.Of(w.Engine())
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("wave %d: %w", g.Wave(), crash.Describe(w.Engine(), fault))
		}
	}()
	g.SetNextWave(0)
	w.Step()
	for _, born := range ecs.Events[systems.EnemySpawned](w.Engine()).All() {
		w.Engine().Remove(born.Enemy)
	}
	return nil
}
