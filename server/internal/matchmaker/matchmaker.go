// Package matchmaker holds a server's rooms, and decides where each newcomer
// goes: into a room here, to another node, or nowhere, with the reason.
package matchmaker

import (
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/sortie-engine/sortie/server/internal/directory"
	"github.com/sortie-engine/sortie/server/internal/metrics"
	"github.com/sortie-engine/sortie/server/internal/room"
	"github.com/sortie-engine/sortie/server/internal/store/keeper"
)

// Limits are what one server takes.
type Limits struct {
	Rooms, Players, Spectators int
	NoLockstep                 bool
	// NoShedding takes newcomers whatever the load.
	NoShedding bool
	// ManySeatsPerSub says that no seat is a subject's only one.
	ManySeatsPerSub bool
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
	setup       func() directory.Setup
	keeper      *keeper.Keeper // nil if there is no store
	post        Poster
	travellers  travellers
	reach       *Reach
	unreachable atomic.Bool // by most other nodes

	mu       sync.Mutex
	rooms    map[string]*Listing
	taken    headcount
	joins    int // of players, ever
	draining bool
	pressure pressure
	subjects map[string]*Listing      // who may have one seat, and has it
	takingUp map[string]chan struct{} // by code; closed when the attempt is over
}

// New returns a matchmaker with no rooms. Call UseDirectory before placing anyone.
func New(shared *room.Shared, metrics *metrics.Metrics, limits Limits) *Matchmaker {
	return &Matchmaker{
		shared: shared, metrics: metrics, limits: limits, rooms: map[string]*Listing{}, subjects: map[string]*Listing{},
		takingUp: map[string]chan struct{}{},
	}
}

// UseDirectory sets the directory, in which this node stands under an address.
func (m *Matchmaker) UseDirectory(d directory.Directory, address string, setup func() directory.Setup, reach *Reach) {
	m.directory, m.address, m.setup, m.reach = d, address, setup, reach
}

// UseKeeper has the rooms kept in a store. Call it before placing anyone.
func (m *Matchmaker) UseKeeper(k *keeper.Keeper) { m.keeper = k }

// SetUnreachable says whether the other nodes fail to reach this one, and
// returns whether that is news. New rooms then go elsewhere if they can, since
// friends could not follow a code here.
func (m *Matchmaker) SetUnreachable(on bool) (changed bool) { return m.unreachable.Swap(on) != on }

// Drain stops new joins, and returns the rooms that there are.
func (m *Matchmaker) Drain() []Listing {
	m.mu.Lock()
	m.draining = true
	coming := slices.Collect(maps.Values(m.takingUp))
	m.mu.Unlock()
	m.directory.Announce()
	for _, done := range coming {
		<-done
	}
	return m.List()
}

// Close ends every room, and so takes it out of the store.
func (m *Matchmaker) Close() {
	rooms := m.Drain()
	for _, l := range rooms {
		l.End(byeDraining)
		if l.claim != nil {
			l.claim.Delete() // before the keeper closes
		}
	}
	for _, l := range rooms {
		l.Wait()
	}
}
