// Package matchmaker holds a server's rooms, and decides where each newcomer
// goes: into a room here, to another node, or nowhere, with the reason.
package matchmaker

import (
	"sync"
	"sync/atomic"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/server/internal/directory"
	"github.com/sortie-engine/sortie/server/internal/metrics"
	"github.com/sortie-engine/sortie/server/internal/room"
)

// Limits are what one server takes.
type Limits struct {
	Rooms, Players, Spectators int
	NoLockstep                 bool
	// NoShedding takes newcomers whatever the load.
	NoShedding bool
}

// A Matchmaker hands out the places in one server's rooms. One lock decides
// every race between joins, leaves and a room's end.
type Matchmaker struct {
	shared  *room.Shared
	metrics *metrics.Metrics
	limits  Limits
	// directory has a hold for each room, and hears of each change in load.
	directory   directory.Directory
	address     string // this node's, as other nodes know it
	travellers  travellers
	reach       *Reach
	unreachable atomic.Bool // by most other nodes

	mu               sync.Mutex
	rooms            map[string]*Listing
	taken            headcount
	joins            int // of players, ever
	draining, closed bool
	pressure         pressure
	subjects         map[string]*Listing      // who may have one seat, and has it
	offers           map[string]offer         // by code
	departed         map[string]proto.Message // by code: where the room has gone
}

// New returns a matchmaker with no rooms. Call UseDirectory before placing anyone.
func New(shared *room.Shared, metrics *metrics.Metrics, limits Limits) *Matchmaker {
	return &Matchmaker{
		shared: shared, metrics: metrics, limits: limits, rooms: map[string]*Listing{}, subjects: map[string]*Listing{},
		offers: map[string]offer{}, departed: map[string]proto.Message{},
	}
}

// UseDirectory sets the directory, in which this node stands under an address.
func (m *Matchmaker) UseDirectory(d directory.Directory, address string, reach *Reach) {
	m.mu.Lock() // a room may be offered as soon as the node is in the directory
	defer m.mu.Unlock()
	m.directory, m.address, m.reach = d, address, reach
}

// SetUnreachable says whether the other nodes fail to reach this one, and
// returns whether that is news. New rooms then go elsewhere if they can, since
// friends could not follow a code here.
func (m *Matchmaker) SetUnreachable(on bool) (changed bool) { return m.unreachable.Swap(on) != on }

// Drain stops new joins, and returns the rooms that there are.
func (m *Matchmaker) Drain() []Listing {
	m.mu.Lock()
	m.draining = true
	m.mu.Unlock()
	m.directory.Announce()
	return m.List()
}

// Close ends every room.
func (m *Matchmaker) Close() {
	m.mu.Lock()
	m.closed = true
	m.mu.Unlock()
	rooms := m.Drain()
	for _, l := range rooms {
		l.End(byeDraining)
	}
	for _, l := range rooms {
		l.Wait()
	}
}
