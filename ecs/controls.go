package ecs

import (
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/driver"
)

type seat = driver.Seat

// controls implement driver.Controls.
type controls struct{ world *World }

func (c controls) Flush() { c.world.flush() }

func (c controls) SetDelta(d fixed.Duration) {
	c.world.delta = d
	c.world.markTables()
}
