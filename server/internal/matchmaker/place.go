package matchmaker

import (
	"errors"
	"slices"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/internal/directory"
)

// Place reserves a newcomer a place on this node. Or else it returns the answer
// that turns them away: a *proto.Redirect or a *proto.Bye. Call TakeUp first.
// It waits for a few seconds if the load is in doubt.
func (m *Matchmaker) Place(hello *proto.Hello) (*Listing, proto.Message) {
	here, better := m.survey(hello)
	if better == nil && m.unsure() {
		settled := m.settle()
		if here, better = m.survey(hello); !settled && better == nil {
			return nil, byeLoad
		}
	}
	if hello.Room == "" {
		return m.placeQuick(hello, better)
	}

	// A node that would not open the room only looks for it.
	if refusal := noNewRoom(hello, &here); better != nil || refusal != nil {
		home, err := m.directory.Find(hello.Room)
		switch {
		case errors.Is(err, directory.ErrNoHome) && better != nil:
			return nil, redirect(better)
		case errors.Is(err, directory.ErrNoHome):
			return nil, refusal
		case !home.Here:
			return nil, m.sendHome(home, err)
		}
	}
	home, err := m.directory.Claim(hello.Room)
	if !home.Here {
		return nil, m.sendHome(home, err)
	}
	defer m.directory.Release(hello.Room) // a room has a hold of its own
	l, bye := m.reserve(hello, true)
	if bye != nil {
		return nil, bye
	}
	return l, nil
}

// survey describes this node, and returns another if that is better for a newcomer.
func (m *Matchmaker) survey(hello *proto.Hello) (here directory.Node, better *directory.Node) {
	peers := m.peers()
	m.travellers.addTo(peers)
	here = m.Describe()
	return here, betterNode(hello, here, peers)
}

// peers returns the other nodes that can be reached.
func (m *Matchmaker) peers() []directory.Node {
	// One at this address is this node before a restart.
	return m.reach.filter(slices.DeleteFunc(m.directory.Peers(), func(n directory.Node) bool { return n.Address == m.address }))
}

func (m *Matchmaker) placeQuick(hello *proto.Hello, better *directory.Node) (*Listing, proto.Message) {
	l, bye := m.reserve(hello, better == nil)
	switch {
	case l != nil:
		// A new room's code must be known everywhere before a player can pass
		// it on. If the directory is down they play all the same.
		_, _ = m.directory.Find(l.Code)
		return l, nil
	case better == nil:
		return nil, bye
	case !hello.Spectate && hello.Seed == 0:
		m.travellers.send(better, hello.Lockstep)
	}
	return nil, redirect(better)
}

// sendHome answers with what the directory said of a room that is not here.
func (m *Matchmaker) sendHome(home directory.Home, err error) proto.Message {
	switch {
	case err != nil:
		m.shared.Log.Debug("the room directory cannot answer", "error", err)
		return proto.Byef(wire.ReasonTryAgain, "the room directory cannot be reached; try again in a moment")
	case home.Node.Address == m.address:
		return proto.Byef(wire.ReasonTryAgain, "that room's server has just restarted; try again in a moment")
	case !slices.ContainsFunc(m.directory.Peers(), func(n directory.Node) bool { return n.ID == home.Node.ID }) && !m.reach.answers(home.Node):
		return proto.Byef(wire.ReasonTryAgain, "that room's server does not answer, and another will take it up; try again in a moment")
	}
	return redirect(&home.Node)
}

func redirect(to *directory.Node) *proto.Redirect {
	return &proto.Redirect{Address: to.Address, Pin: to.Pin}
}
