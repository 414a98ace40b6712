package ecs

import (
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/driver"
)

// SkipToID stands for the billions of spawns that bring the counter to id.
func (w *World) SkipToID(id uint32) { w.entities.nextID = id }

const DefaultEntityLimit = defaultEntityLimit

func (w *World) Flush() { driver.Of(w).Flush() }

func (w *World) SetDelta(d fixed.Duration) { driver.Of(w).SetDelta(d) }
