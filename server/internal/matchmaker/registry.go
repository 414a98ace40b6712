package server

import (
	"context"
	"crypto/rand"
	"maps"
	mathrand "math/rand/v2"
	"slices"
	"sync"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/internal/directory"
	"github.com/sortie-engine/sortie/server/internal/room"
)

const maxRoomSpectators = 64

// A registry holds a server's rooms and hands out the places in them. One lock
// decides every race between joins, leaves and a room's end.
type registry struct {
	shared *room.Shared
	config *Config
	// directory has a hold for each room, and hears of each change in load.
	directory directory.Directory

	mu       sync.Mutex
	rooms    map[string]*listing
	taken    headcount
	joins    int // of players, ever
	draining bool
}

type headcount struct{ players, spectators int }

func (h *headcount) add(spectator bool, n int) {
	if spectator {
		h.spectators += n
	} else {
		h.players += n
	}
}

// A listing is a room and the places taken in it.
type listing struct {
	*room.Room
	headcount
	public bool // made by quick play, and open to it
}

func newRegistry(shared *room.Shared, config *Config) *registry {
	return &registry{shared: shared, config: config, rooms: map[string]*listing{}}
}

// reserve takes a place for a newcomer, in a new room if need be and mayOpen is
// set; if it is not, both results can be nil. The place is the room's to give
// back once it has admitted them, and the caller's until then.
func (g *registry) reserve(hello *proto.Hello, mayOpen bool) (*listing, *proto.Bye) {
	g.mu.Lock()
	defer g.mu.Unlock()
	here := g.counts()
	if bye := noPlace(hello, &here); bye != nil {
		return nil, bye
	}
	l := g.rooms[hello.Room]
	if hello.Room == "" {
		l = g.quick(hello)
	}
	switch {
	case l == nil:
		if bye := noNewRoom(hello, &here); bye != nil || !mayOpen {
			return nil, bye
		}
		l = g.open(hello)
	case hello.Spectate:
		if l.spectators >= maxRoomSpectators {
			return nil, proto.Byef(wire.ReasonRoomFull, "room %s has no place for another spectator", l.Code)
		}
	case l.Lockstep && !hello.Lockstep:
		return nil, proto.Byef(wire.ReasonLockstep, "room %s is a lockstep room, for agents", l.Code)
	case !l.Lockstep && hello.Lockstep:
		return nil, proto.Byef(wire.ReasonLockstep, "room %s runs in real time, not in lockstep", l.Code)
	case l.players >= l.Status().Seats:
		return nil, room.Full(l.Code)
	}
	if !hello.Spectate {
		g.joins++
	}
	g.count(l, hello.Spectate, 1)
	return l, nil
}

// quick returns the fullest public room that has a place, or nil.
func (g *registry) quick(hello *proto.Hello) (best *listing) {
	if hello.Lockstep && hello.Seed != 0 {
		return nil // no other room has that seed
	}
	for _, l := range g.rooms {
		open := l.players < l.Status().Seats
		if hello.Spectate {
			open = l.spectators < maxRoomSpectators
		}
		if open && l.public && l.Lockstep == hello.Lockstep && l.Context().Err() == nil && (best == nil || l.players > best.players) {
			best = l
		}
	}
	return best
}

func (g *registry) open(hello *proto.Hello) *listing {
	l := &listing{public: hello.Room == "" && hello.Seed == 0}
	o := room.Options{Code: hello.Room, Lockstep: hello.Lockstep, Seed: uint64(hello.Seed)}
	o.Left = func(spectator bool) { g.release(l, spectator) }
	for o.Code == "" || g.rooms[o.Code] != nil {
		o.Code = rand.Text()[:8]
	}
	if o.Seed == 0 {
		o.Seed = g.shared.Game.Seed
	}
	if o.Seed == 0 {
		o.Seed = mathrand.Uint64()
	}
	l.Room = room.Start(g.shared, o)
	g.rooms[o.Code] = l
	g.directory.Hold(o.Code)
	context.AfterFunc(l.Context(), func() {
		g.mu.Lock()
		defer g.mu.Unlock()
		g.remove(l)
	})
	return l
}

// release gives back a place. The last player's ends the room.
func (g *registry) release(l *listing, spectator bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.rooms[l.Code] != l {
		return
	}
	if g.count(l, spectator, -1); l.players == 0 {
		l.End(proto.Byef(wire.ReasonNoRoom, "the last player has left"))
		g.remove(l)
	}
}

func (g *registry) remove(l *listing) {
	if g.rooms[l.Code] == l {
		delete(g.rooms, l.Code)
		g.directory.Release(l.Code)
		g.count(l, false, -l.players)
		g.count(l, true, -l.spectators)
	}
}

func (g *registry) count(l *listing, spectator bool, n int) {
	l.add(spectator, n)
	g.taken.add(spectator, n)
	m := g.shared.Metrics
	m.Rooms.Set(float64(len(g.rooms)))
	m.Players.Set(float64(g.taken.players))
	m.Spectators.Set(float64(g.taken.spectators))
	g.directory.Announce()
}

// load returns the part of the node's description that admission goes by.
func (g *registry) load() directory.Node {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.counts()
}

func (g *registry) counts() directory.Node {
	limits := &g.config.Limits
	return directory.Node{
		Draining: g.draining, NoLockstep: g.config.NoLockstep, Joins: g.joins,
		Players:    directory.Count{Now: g.taken.players, Max: limits.Players},
		Spectators: directory.Count{Now: g.taken.spectators, Max: limits.Spectators},
		Rooms:      directory.Count{Now: len(g.rooms), Max: limits.Rooms},
	}
}

// offers counts the places that quick play could give.
func (g *registry) offers() (realTime, lockstep directory.Offer) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, l := range g.rooms {
		offer := &realTime
		if l.Lockstep {
			offer = &lockstep
		}
		if l.public {
			offer.Players += max(l.Status().Seats-l.players, 0)
			offer.Spectators += maxRoomSpectators - l.spectators
		}
	}
	return realTime, lockstep
}

func (g *registry) find(code string) *listing {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.rooms[code]
}

// list returns a copy of each listing, in the order of their codes.
func (g *registry) list() []listing {
	g.mu.Lock()
	defer g.mu.Unlock()
	all := make([]listing, 0, len(g.rooms))
	for _, code := range slices.Sorted(maps.Keys(g.rooms)) {
		all = append(all, *g.rooms[code])
	}
	return all
}

// drain stops new joins, and returns the rooms that there are.
func (g *registry) drain() []listing {
	g.mu.Lock()
	g.draining = true
	g.mu.Unlock()
	g.directory.Announce()
	return g.list()
}

func (g *registry) ready() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return !g.draining
}

// close ends every room.
func (g *registry) close() {
	rooms := g.drain()
	for _, l := range rooms {
		l.End(draining())
	}
	for _, l := range rooms {
		l.Wait()
	}
}
