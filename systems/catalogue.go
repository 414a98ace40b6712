package systems

import (
	"github.com/sortie-engine/sortie/internal/host"
	"github.com/sortie-engine/sortie/net/wire"
)

func (g *Game) catalogue() wire.Catalogue {
	t := &g.tuning
	c := wire.Catalogue{
		Field:         t.game.Field,
		Seats:         t.game.Seats,
		ShipSpeed:     t.ship.Speed,
		FireInterval:  t.ship.FireInterval,
		MissileSpeed:  t.playerMissile.Speed,
		MissileOffset: t.playerMissile.Offset,
		Events:        append([]string(nil), g.events.names...),
	}
	for _, k := range g.kinds {
		c.Kinds = append(c.Kinds, k.info)
	}
	c.SetExtras(*host.Extras(g.world))
	return c
}
