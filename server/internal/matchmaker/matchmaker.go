// Package matchmaker holds a server's rooms, and decides where each newcomer
// goes: into a room here, to another node, or nowhere, with the reason.
package matchmaker

import (
	"sync"

	"github.com/sortie-engine/sortie/server/internal/directory"
	"github.com/sortie-engine/sortie/server/internal/room"
)

// Limits are what one server takes.
type Limits struct {
	Rooms, Players, Spectators int
	NoLockstep                 bool
}

// A Matchmaker hands out the places in one server's rooms. One lock decides
// every race between joins, leaves and a room's end.
type Matchmaker struct {
	shared *room.Shared
	limits Limits
	// directory has a hold for each room, and hears of each change in load.
	directory  directory.Directory
	address    string // this node's, as other nodes know it
	travellers travellers

	mu       sync.Mutex
	rooms    map[string]*Listing
	taken    headcount
	joins    int // of players, ever
	draining bool
}

// New returns a matchmaker with no rooms. Call UseDirectory before placing anyone.
func New(shared *room.Shared, limits Limits) *Matchmaker {
	return &Matchmaker{shared: shared, limits: limits, rooms: map[string]*Listing{}}
}

// UseDirectory sets the directory, in which this node stands under an address.
func (m *Matchmaker) UseDirectory(d directory.Directory, address string) {
	m.directory, m.address = d, address
}
