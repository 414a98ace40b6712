package room

import (
	"slices"

	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/internal/record/journal"
)

// vacancies are the seats of a match that were left dead. Whoever takes one is
// dead too until the dead return, so that leaving is no way back to life. It is plain data.
type vacancies struct {
	Dead []wire.PlayerID
	Wave int // in which the last was left
}

// leave notes that a player is about to be removed from a running match.
func (v *vacancies) leave(world *game.World, id wire.PlayerID) {
	v.expire(world)
	if !world.Alive(id) {
		v.Dead, v.Wave = append(v.Dead, id), world.Wave()
	}
}

// fill seats a newcomer, in a dead seat if there is one. It returns 0 if the world is full.
func (v *vacancies) fill(world *game.World, seats int) wire.PlayerID {
	v.expire(world)
	if len(v.Dead) > 0 {
		id := v.Dead[0]
		v.Dead = slices.Delete(v.Dead, 0, 1)
		_ = journal.Apply(world, journal.Input{Op: journal.Join, Player: id, Value: journal.Dead}) // the seat is free
		return id
	}
	for i := range seats {
		id := wire.PlayerID(i + 1)
		if journal.Apply(world, journal.Input{Op: journal.Join, Player: id}) == nil {
			return id
		}
	}
	return 0
}

func (v *vacancies) expire(world *game.World) {
	if v.Wave != world.Wave() && revives(world) {
		v.Dead = nil
	}
}

// revives says whether the dead return with each wave.
func revives(world *game.World) bool { return rules.Of(world.Engine()).Ships.Revives() }
