package enemytest

import (
	"fmt"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/crash"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems"
)

const (
	wavesBegun = 1000
	waveSeeds  = 2
	match      = 600 * fixed.Second
)

// tryWaves looks for faults in what directs a match, and returns a digest of what it did.
func tryWaves(rules *game.Rules) (digest uint64, err error) {
	b, err := subject{rules: rules, origin: origin{wave: 1}}.newBout(plan{speed: game.MaxSpeed, ships: moving, missiles: someMissiles, waves: true})
	for err == nil && b.now < match && !b.world.Over() {
		err = b.step()
		if err != nil {
			return 0, fmt.Errorf("wave %d: %w", b.game.Wave(), err)
		}
	}
	if err != nil {
		return 0, err
	}
	digest, err = beginWaves(rules)
	return digest + b.world.Hash(), err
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
