package server

import (
	"errors"
	"slices"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/internal/directory"
	"github.com/sortie-engine/sortie/server/internal/room"
)

// place reserves a newcomer a place on this node. Or else it returns the answer
// that turns them away: a *proto.Redirect or a *proto.Bye.
func (s *Server) place(hello *proto.Hello) (*listing, proto.Message) {
	here := s.rooms.load()
	var better *directory.Node
	if peers := s.directory.Peers(); len(peers) > 0 {
		// A peer at this address is this node before a restart.
		peers = slices.DeleteFunc(peers, func(n directory.Node) bool { return n.Address == s.advertised })
		s.travellers.addTo(peers)
		better = betterNode(hello, here, peers)
	}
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
	case better == nil:
		return nil, bye
	case !hello.Spectate && hello.Seed == 0:
		s.travellers.send(better, hello.Lockstep)
	}
	return nil, redirect(better)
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
