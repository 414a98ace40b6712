package systems

import (
	"github.com/sortie-engine/sortie/internal/host"
	"github.com/sortie-engine/sortie/net/wire"
)

func (g *Game) catalogue() wire.Catalogue {
	t := &g.tuning
	c := *host.Declared(g.world)
	c.Field, c.Seats, c.Events = t.game.Field, t.game.Seats, append([]string(nil), g.events.names...)
	c.ShipSpeed, c.FireInterval = t.ship.Speed, t.ship.FireInterval
	c.MissileSpeed, c.MissileOffset = t.playerMissile.Speed, t.playerMissile.Offset
	for _, k := range g.kinds {
		c.Kinds = append(c.Kinds, k.info)
	}
	return c
}
