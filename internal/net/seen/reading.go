package seen

import "github.com/sortie-engine/sortie/net/wire"

// A readout is an entity far outside the field, so that it reaches late joiners,
// replays and saves as all state does. These index its Values.
const (
	ReadoutPlayer = 0 // whose it is, or 0 for the match's
	ReadoutNumber = 1
	ReadoutMax    = 2 // of a gauge, or 0 if it has none
)

// Reading returns what the entity of a readout stands for.
func Reading(kind *wire.Kind, values [4]int32) wire.Reading {
	return wire.Reading{
		Name: kind.Name, Player: wire.PlayerID(values[ReadoutPlayer]),
		Number: int(values[ReadoutNumber]), Max: int(values[ReadoutMax]), Readout: kind.Readout,
	}
}
