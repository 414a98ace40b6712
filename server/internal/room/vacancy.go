package room

import (
	"slices"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/internal/record/journal"
)

// vacancies are the seats that were left in a running match. Whoever takes one
// gets its ship's state, so that leaving and joining again gains nothing. It is plain data.
type vacancies struct {
	Left []vacancy `json:",omitempty"`

	// A packed room of format 1 has only its dead seats, and the wave in which the last was left.
	Dead []wire.PlayerID `json:",omitempty"`
	Wave int             `json:",omitempty"`
}

type vacancy struct {
	Player wire.PlayerID
	Ship   journal.Start
	// Tick and Wave say when Ship was true.
	Tick uint32
	Wave int
}

// leave notes that a player is about to be removed from a running match.
func (v *vacancies) leave(world *game.World, id wire.PlayerID) {
	ships := &rules.Of(world.Engine()).Ships
	left := journal.Start{Dead: !world.Alive(id), Respawn: ships.UntilRespawn(id)}
	if ship, ok := ships.Get(id); ok {
		left.Health = ship.Health
		if rig := ships.Rig.Get(ship.Entity); rig != nil {
			left.Lives, left.Limited = rig.Lives, true
		}
	}
	v.Left = append(v.Left, vacancy{id, left, world.Tick(), world.Wave()})
}

// update gives each seat what time would have given its ship: a respawn, or the next wave's revival.
func (v *vacancies) update(world *game.World) {
	for _, id := range v.Dead {
		v.Left = append(v.Left, vacancy{Player: id, Ship: journal.Start{Dead: true}, Wave: v.Wave})
	}
	v.Dead, v.Wave = nil, 0
	for i := range v.Left {
		seat, ship := &v.Left[i], &v.Left[i].Ship
		passed := fixed.Duration(world.Tick()-seat.Tick) * fixed.Duration(world.Speed())
		revived := seat.Wave != world.Wave() && rules.Of(world.Engine()).Ships.Revives()
		if revived || ship.Respawn > 0 && passed >= ship.Respawn {
			*ship = journal.Start{Lives: max(ship.Lives, 1), Limited: ship.Limited}
		}
		ship.Respawn = max(ship.Respawn-passed, 0)
		seat.Tick, seat.Wave = world.Tick(), world.Wave()
	}
}

// anyDead says whether a newcomer might be given a dead ship.
func (v *vacancies) anyDead(world *game.World) bool {
	v.update(world)
	return slices.ContainsFunc(v.Left, func(seat vacancy) bool { return seat.Ship.Dead })
}

// fill seats a newcomer, and returns 0 if the world is full. They get a dead
// seat before any other that was left, and a fresh one last; but quick play
// gives no dead seat.
func (v *vacancies) fill(world *game.World, seats int, quickPlay bool) wire.PlayerID {
	v.update(world)
	var dead, others []vacancy
	for _, seat := range slices.Backward(v.Left) { // the latest is most likely their own
		if !seat.Ship.Dead {
			others = append(others, seat)
		} else if !quickPlay {
			dead = append(dead, seat)
		}
	}
	for i := range seats {
		id := wire.PlayerID(i + 1)
		if !slices.ContainsFunc(v.Left, func(seat vacancy) bool { return seat.Player == id }) {
			others = append(others, vacancy{Player: id})
		}
	}
	for _, seat := range append(dead, others...) {
		if journal.Apply(world, journal.Input{Op: journal.Join, Player: seat.Player, Value: seat.Ship.Value()}) == nil {
			v.Left = slices.DeleteFunc(v.Left, func(left vacancy) bool { return left.Player == seat.Player })
			return seat.Player
		}
	}
	return 0
}

// revives says whether the dead return with the next wave, and one is to come.
func revives(world *game.World) bool {
	g := rules.Of(world.Engine())
	return g.Ships.Revives() && g.Waves.MoreToCome()
}
