package wire

import "github.com/sortie-engine/sortie/ecs/fixed"

// An Event is something that happened in one tick. Fields that an event does
// not use are zero.
type Event struct {
	// Name is one of Catalogue.Events.
	Name   string
	Tick   uint32
	Entity uint32
	// Kind is the kind of Entity, which may be gone by now.
	Kind   uint16
	Player PlayerID
	// Pos is the centre of what happened. The network rounds it to a pixel.
	Pos   fixed.Vec
	Value int32
}

// The names of the built-in events. Plugins add their own.
const (
	EventDestroyed = "destroyed" // Player killed the enemy Entity and scored Value
	EventDamaged   = "damaged"   // Player lost Value health
	EventDied      = "died"      // Player's health reached 0
	EventWave      = "wave"      // wave number Value began
)
