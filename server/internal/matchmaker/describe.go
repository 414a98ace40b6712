package matchmaker

import "github.com/sortie-engine/sortie/server/internal/directory"

// Describe returns the part of the node's description that admission goes by.
func (m *Matchmaker) Describe() directory.Node {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.counts()
}

func (m *Matchmaker) counts() directory.Node {
	limits := &m.limits
	return directory.Node{
		Draining: m.draining, NoLockstep: limits.NoLockstep, Joins: m.joins,
		Load: m.pressure.percent, Overloaded: m.pressure.overloaded, Unreachable: m.unreachable.Load(),
		Players:    directory.Count{Now: m.taken.players, Max: limits.Players},
		Spectators: directory.Count{Now: m.taken.spectators, Max: limits.Spectators},
		Rooms:      directory.Count{Now: len(m.rooms), Max: limits.Rooms},
	}
}

// Offers counts the places that quick play could give.
func (m *Matchmaker) Offers() (realTime, lockstep directory.Offer) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, l := range m.rooms {
		offer := &realTime
		if l.Lockstep {
			offer = &lockstep
		}
		if l.Public {
			offer.Players += l.quickSeats()
			offer.Spectators += maxRoomSpectators - l.spectators
		}
	}
	return realTime, lockstep
}
