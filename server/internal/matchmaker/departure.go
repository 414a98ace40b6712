package matchmaker

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/server/internal/directory"
	"github.com/sortie-engine/sortie/server/internal/room"
)

// maxOffers is how many nodes are asked to take one room, which stands still meanwhile.
const maxOffers = 3

// A Dispatcher sends a stopping node's rooms to the other nodes.
type Dispatcher struct {
	m     *Matchmaker
	mover directory.Mover

	mu    sync.Mutex
	nodes []directory.Node // that may take rooms, with the players sent to them counted in
}

// NewDispatcher returns one for the nodes that can be reached now and have the
// join key with this digest, or nil if the node stands alone.
func (m *Matchmaker) NewDispatcher(joinKey string) *Dispatcher {
	mover, ok := m.directory.(directory.Mover)
	if !ok {
		return nil
	}
	return &Dispatcher{m: m, mover: mover, nodes: slices.DeleteFunc(m.peers(), func(n directory.Node) bool {
		return !n.TakesRooms || n.Draining || n.Setup.JoinKey != joinKey
	})}
}

// Courier returns the courier of one room.
func (d *Dispatcher) Courier(l *Listing) room.Courier {
	return func(parcel []byte) (*proto.Redirect, error) {
		failure := errors.New("no other node takes rooms")
		for _, n := range d.choose() {
			err := d.mover.Offer(n, l.Code, parcel)
			d.note(n, l, err)
			if err == nil {
				d.m.cede(l.Code, d.mover, redirect(&n))
				d.mover.Commit(n, l.Code)
				return redirect(&n), nil
			}
			failure = fmt.Errorf("the node at %s: %w", n.Address, err)
		}
		return nil, failure
	}
}

// choose returns the lightest nodes, the lightest first.
func (d *Dispatcher) choose() []directory.Node {
	d.mu.Lock()
	defer d.mu.Unlock()
	slices.SortFunc(d.nodes, func(a, b directory.Node) int {
		return cmp.Or(cmp.Compare(shareOfLoad(&a, 0), shareOfLoad(&b, 0)), cmp.Compare(a.Players.Now, b.Players.Now))
	})
	return slices.Clone(d.nodes[:min(len(d.nodes), maxOffers)])
}

// note counts a room in at its new node. A node that does not answer is asked no more.
func (d *Dispatcher) note(to directory.Node, l *Listing, outcome error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	i := slices.IndexFunc(d.nodes, func(n directory.Node) bool { return n.ID == to.ID })
	switch _, refused := errors.AsType[directory.Refusal](outcome); {
	case i < 0 || refused:
	case outcome != nil:
		d.nodes = slices.Delete(d.nodes, i, i+1)
	default:
		n := &d.nodes[i]
		n.Load += (n.Load*l.players + n.Players.Now) / (n.Players.Now + 1)
		n.Players.Now += l.players
	}
}

// cede gives up a room's codes, and remembers where to send those who ask for it.
func (m *Matchmaker) cede(code string, mover directory.Mover, to *proto.Redirect) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.departed[code] = to
	mover.Cede(code)
	if l := m.rooms[code]; l != nil {
		for _, subject := range l.subjects {
			mover.Cede(subjectCode(subject))
		}
	}
}

// Stored notes that a room will start again at this address, in the next process.
func (m *Matchmaker) Stored(code string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.departed[code] = room.Moved
}

// Forward returns the answer for a room that has left this node, or nil.
func (m *Matchmaker) Forward(code string) proto.Message {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.departed[code]
}
