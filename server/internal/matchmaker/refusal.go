package matchmaker

import (
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/internal/directory"
)

// The refusals of a whole node are made once, since weighing peers calls for many.
var (
	byeDraining   = proto.Byef(wire.ReasonDraining, "the server is stopping; try again shortly")
	byeSpectators = proto.Byef(wire.ReasonServerFull, "the server has no place for another spectator")
	byePlayers    = proto.Byef(wire.ReasonServerFull, "the server is full; try again later")
	byeRooms      = proto.Byef(wire.ReasonServerFull, "the server has no place for another room; try again later")
	byeLoad       = proto.Byef(wire.ReasonServerFull, "the server is too busy to take more players; try again later")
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
	case n.Overloaded && n.Load >= crowdedAt:
		return byeLoad
	}
	return nil
}

// noNewRoom says why a node cannot open a room for a newcomer.
func noNewRoom(hello *proto.Hello, n *directory.Node) *proto.Bye {
	switch bye := noPlace(hello, n); {
	case bye != nil:
		return bye
	case hello.Spectate, hello.Existing && hello.Room != "":
		return byeNobody
	case n.Rooms.Full():
		return byeRooms
	case n.Overloaded:
		return byeLoad
	}
	return nil
}
