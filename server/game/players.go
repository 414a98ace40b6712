package game

import (
	"fmt"
	"time"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/internal/record/journal"
)

// An Endpoint is the opaque identity of a connection, not its address.
type Endpoint uint64

// A seat is what the host knows of a player. None of it decides the match, so
// it is in neither the hash nor a replay.
type seat struct {
	taken     bool
	endpoint  Endpoint
	seq       uint16
	sequenced bool
	active    time.Time
}

// seat returns a player's seat, or nil if there is no such player.
func (w *World) seat(id wire.PlayerID) *seat {
	if id < 1 || int(id) > len(w.seats) || !w.seats[id-1].taken {
		return nil
	}
	return &w.seats[id-1]
}

// AddPlayer seats an endpoint at the lowest free id, or returns ErrFull. An
// endpoint that is seated already keeps its id.
func (w *World) AddPlayer(e Endpoint) (wire.PlayerID, error) {
	if id, ok := w.PlayerOf(e); ok {
		return id, nil
	}
	for i := range w.seats {
		if id := wire.PlayerID(i + 1); w.seat(id) == nil {
			return id, w.AddPlayerAs(e, id)
		}
	}
	return 0, ErrFull
}

// AddPlayerAs seats an endpoint at a chosen free id, so that players keep their
// numbers from match to match.
func (w *World) AddPlayerAs(e Endpoint, id wire.PlayerID) error {
	if has, ok := w.PlayerOf(e); ok && has == id {
		return nil
	} else if ok {
		return fmt.Errorf("the endpoint is player %d already", has)
	}
	if err := journal.Apply(w, journal.Input{Op: journal.Join, Player: id}); err != nil {
		return err
	}
	w.seat(id).endpoint = e
	return nil
}

// RemovePlayer removes a player and their ship.
func (w *World) RemovePlayer(id wire.PlayerID) error {
	return journal.Apply(w, journal.Input{Op: journal.Leave, Player: id})
}

// RemoveEndpoint removes the player at an endpoint.
func (w *World) RemoveEndpoint(e Endpoint) error {
	id, ok := w.PlayerOf(e)
	if !ok {
		return ErrUnknownPlayer
	}
	return w.RemovePlayer(id)
}

// PlayerOf returns the id of the player at an endpoint.
func (w *World) PlayerOf(e Endpoint) (wire.PlayerID, bool) {
	for i, s := range w.seats {
		if s.taken && s.endpoint == e {
			return wire.PlayerID(i + 1), true
		}
	}
	return 0, false
}

// EndpointOf returns a player's endpoint.
func (w *World) EndpointOf(id wire.PlayerID) (Endpoint, bool) {
	if s := w.seat(id); s != nil {
		return s.endpoint, true
	}
	return 0, false
}

// Endpoints returns every player's endpoint, in the order of their ids.
func (w *World) Endpoints() []Endpoint {
	var all []Endpoint
	for _, s := range w.seats {
		if s.taken {
			all = append(all, s.endpoint)
		}
	}
	return all
}

// PlayerCount returns the number of players, living or dead.
func (w *World) PlayerCount() (n int) {
	for _, s := range w.seats {
		if s.taken {
			n++
		}
	}
	return n
}

// Alive reports whether a player is there and has health left.
func (w *World) Alive(id wire.PlayerID) bool {
	s, ok := w.game.Ships.Get(id)
	return ok && s.Alive()
}

// A Ship is a copy of the state of a player's ship.
type Ship struct {
	Entity uint32
	Pos    fixed.Vec
	Health int
	Score  int
	Skin   int
	Keys   wire.Keys
	// Reload is the game time until it may fire.
	Reload fixed.Duration
}

// Ship returns a player's ship, living or dead.
func (w *World) Ship(id wire.PlayerID) (Ship, bool) {
	s, ok := w.game.Ships.Get(id)
	if !ok {
		return Ship{}, false
	}
	return Ship{s.Entity.ID(), s.Pos, s.Health, s.Score, int(s.Look), s.Keys, s.Reload}, true
}

// MarkActive notes that a player was heard from at the time now.
func (w *World) MarkActive(id wire.PlayerID, now time.Time) error {
	s := w.seat(id)
	if s == nil {
		return unknown(id)
	}
	s.active = now
	return nil
}

// RemoveSilent removes the players who have been silent for longer than timeout,
// and returns their ids. One who was never marked counts as silent from the
// first call that sees them.
func (w *World) RemoveSilent(now time.Time, timeout time.Duration) (removed []wire.PlayerID) {
	for i := range w.seats {
		switch s, id := &w.seats[i], wire.PlayerID(i+1); {
		case !s.taken:
		case s.active.IsZero():
			s.active = now
		case now.Sub(s.active) > timeout:
			w.mustApply(journal.Input{Op: journal.Leave, Player: id})
			removed = append(removed, id)
		}
	}
	return removed
}
