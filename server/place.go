package server

import (
	"errors"

	"github.com/sortie-engine/sortie/internal/proto"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/internal/directory"
	"github.com/sortie-engine/sortie/server/internal/room"
)

// A new room is worth a redirect only if the other node is clearly lighter: by
// more than this many players, and an eighth of this node's load.
const slackPlayers = 3

// place reserves a newcomer a place on this node. Or else it returns the answer
// that turns them away: a *proto.Redirect or a *proto.Bye.
func (s *Server) place(hello *proto.Hello) (*listing, proto.Message) {
	here := s.rooms.load()
	var peers []directory.Node
	for _, peer := range s.directory.Peers() {
		if peer.Address != s.advertised { // or it is this node before a restart
			peers = append(peers, peer)
		}
	}
	better := betterNode(hello, &here, peers)
	if hello.Room == "" {
		return s.placeQuick(hello, better)
	}

	// A node that would not open the room only looks for it.
	if refusal := noNewRoom(hello, &here); better != nil || refusal != nil {
		home, err := s.directory.Find(hello.Room)
		switch {
		case errors.Is(err, directory.ErrNoHome) && better != nil:
			return nil, redirect(better)
		case errors.Is(err, directory.ErrNoHome):
			return nil, refusal
		case !home.Here:
			return nil, s.sendHome(home, err)
		}
	}
	home, err := s.directory.Claim(hello.Room)
	if !home.Here {
		return nil, s.sendHome(home, err)
	}
	defer s.directory.Release(hello.Room) // a room has a hold of its own
	l, bye := s.rooms.reserve(hello, true)
	if bye != nil {
		return nil, bye
	}
	return l, nil
}

func (s *Server) placeQuick(hello *proto.Hello, better *directory.Node) (*listing, proto.Message) {
	l, bye := s.rooms.reserve(hello, better == nil)
	switch {
	case l != nil:
		// A new room's code must be known everywhere before a player can pass
		// it on. If the directory is down they play all the same.
		_, _ = s.directory.Find(l.Code)
		return l, nil
	case better != nil:
		return nil, redirect(better)
	}
	return nil, bye
}

// placeResumer answers a resume token that no seat on this node matches.
func (s *Server) placeResumer(hello *proto.Hello) proto.Message {
	home, err := s.directory.Find(hello.Room)
	if home.Here || errors.Is(err, directory.ErrNoHome) {
		return room.NotHeld()
	}
	return s.sendHome(home, err)
}

// sendHome answers with what the directory said of a room that is not here.
func (s *Server) sendHome(home directory.Home, err error) proto.Message {
	switch {
	case err != nil:
		s.log.Debug("the room directory cannot answer", "error", err)
		return proto.Byef(wire.ReasonTryAgain, "the room directory cannot be reached; try again in a moment")
	case home.Node.Address == s.advertised:
		return proto.Byef(wire.ReasonTryAgain, "that room's server has just restarted; try again in a moment")
	}
	return redirect(&home.Node)
}

func redirect(to *directory.Node) *proto.Redirect {
	return &proto.Redirect{Address: to.Address, Pin: to.Pin}
}

// betterNode returns where a newcomer should go if no room here is for them, or
// nil if they should stay.
func betterNode(hello *proto.Hello, here *directory.Node, peers []directory.Node) *directory.Node {
	if len(peers) == 0 {
		return nil
	}
	// Nodes see one another a moment late, so a node does not pass on a player
	// who was sent to it, if it can help it.
	able := noNewRoom(hello, here) == nil
	if able && hello.Redirected {
		return nil
	}
	if hello.Room == "" && hello.Seed == 0 {
		if n := lightest(peers, func(n *directory.Node) bool { return noPlace(hello, n) == nil && offered(hello, n) > 0 }); n != nil {
			return n
		}
	}
	n := lightest(peers, func(n *directory.Node) bool { return noNewRoom(hello, n) == nil })
	if able && n != nil && share(n, 0) >= share(here, slackPlayers+here.Players.Now/8) {
		return nil
	}
	return n
}

// lightest returns the least loaded of the nodes that suit, or nil.
func lightest(nodes []directory.Node, suits func(*directory.Node) bool) (best *directory.Node) {
	for i := range nodes {
		if n := &nodes[i]; suits(n) && (best == nil || share(n, 0) < share(best, 0)) {
			best = n
		}
	}
	return best
}

// share returns how full a node would be with fewer players.
func share(n *directory.Node, fewer int) float64 {
	return float64(n.Players.Now-fewer) / float64(n.Players.Max)
}

// offered returns the places that quick play could give a newcomer in a node's rooms.
func offered(hello *proto.Hello, n *directory.Node) int {
	offer := n.RealTime
	if hello.Lockstep {
		offer = n.Lockstep
	}
	if hello.Spectate {
		return offer.Spectators
	}
	return offer.Players
}

// The refusals of a whole node are made once, since weighing peers calls for many.
var (
	byeDraining   = draining()
	byeSpectators = proto.Byef(wire.ReasonServerFull, "the server has no place for another spectator")
	byePlayers    = proto.Byef(wire.ReasonServerFull, "the server is full; try again later")
	byeRooms      = proto.Byef(wire.ReasonServerFull, "the server has no place for another room; try again later")
	byeNobody     = proto.Byef(wire.ReasonNoRoom, "nobody is playing there")
	byeLockstep   = proto.Byef(wire.ReasonLockstep, "this server has no lockstep rooms")
)

// noPlace says why a node cannot take a newcomer into any room.
func noPlace(hello *proto.Hello, n *directory.Node) *proto.Bye {
	switch {
	case n.Draining:
		return byeDraining
	case hello.Lockstep && n.NoLockstep:
		return byeLockstep
	case hello.Spectate && n.Spectators.Full():
		return byeSpectators
	case !hello.Spectate && n.Players.Full():
		return byePlayers
	}
	return nil
}

// noNewRoom says why a node cannot open a room for a newcomer.
func noNewRoom(hello *proto.Hello, n *directory.Node) *proto.Bye {
	switch bye := noPlace(hello, n); {
	case bye != nil:
		return bye
	case hello.Spectate:
		return byeNobody
	case n.Rooms.Full():
		return byeRooms
	}
	return nil
}
