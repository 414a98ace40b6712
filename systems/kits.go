package systems

import (
	"fmt"

	"github.com/sortie-engine/sortie/internal/host"
	"github.com/sortie-engine/sortie/net/wire"
)

func (g *Game) kitControls() host.Kits {
	return host.Kits{
		SetEnemyRules: func(kind uint16, rules host.EnemyRules) { *g.kinds[kind].enemy = rules },
		SetLooks:      func(kind uint16, looks []wire.Look) { g.kinds[kind].setLooks(looks) },
		Reserve:       func(kind uint16, n int) { g.kinds[kind].archetype.Reserve(n) },
		DisableWaves:  func() { g.waves.off = true },
		MissileGone:   g.missileGone,
	}
}

func (k *Kind) setLooks(looks []wire.Look) {
	if err := checkLooks(looks); err != nil {
		panic(fmt.Errorf("kind %q: %w", k.Name(), err))
	}
	k.info.Looks = looks
}
