package matchmaker

import (
	"errors"
	"math/rand/v2"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/internal/directory"
	"github.com/sortie-engine/sortie/server/internal/room"
	"github.com/sortie-engine/sortie/server/internal/store/keeper"
)

var (
	byeNoStore    = proto.Byef(wire.ReasonTryAgain, "the room cannot be taken from the server's store just now; try again in a moment")
	byeNoNode     = proto.Byef(wire.ReasonTryAgain, "the room is stored, and waits for a server with space for it")
	byeUnloadable = proto.Byef(wire.ReasonTryAgain, "this build of the server cannot load the room, and keeps it for one that can")
)

// TakeUp returns the room that a hello names, and starts it if it is stored and no
// node runs it. That is the only way in which a room goes on after a deploy or a
// crash. For a room that is not here it returns the answer, a *proto.Redirect or a
// *proto.Bye, or nil if there is no such room.
func (m *Matchmaker) TakeUp(hello *proto.Hello) (*Listing, proto.Message) {
	if hello.Room == "" || m.keeper == nil {
		return m.Find(hello.Room), nil
	}
	done := make(chan struct{})
	for {
		m.mu.Lock()
		here, other := m.rooms[hello.Room], m.takingUp[hello.Room]
		if here == nil && other == nil {
			m.takingUp[hello.Room] = done
		}
		m.mu.Unlock()
		if here != nil {
			return here, nil
		}
		if other == nil {
			break
		}
		<-other
	}
	defer func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		delete(m.takingUp, hello.Room)
		close(done)
	}()
	if answer := m.findStored(hello); answer != nil {
		return nil, answer
	}
	return m.Find(hello.Room), nil
}

func (m *Matchmaker) findStored(hello *proto.Hello) proto.Message {
	if home, err := m.directory.Find(hello.Room); !home.Here && !errors.Is(err, directory.ErrNoHome) {
		return m.sendHome(home, err)
	}
	returning := hello.ResumeToken != "" || hello.ChatMark != ""
	stored, err := m.keeper.Find(hello.Room)
	switch {
	case errors.Is(err, keeper.ErrUnloadable) || err != nil && returning:
		return m.failed(hello, err)
	case stored == nil && returning && !hello.Redirected: // it may belong to other token rules
		return m.anyPeer(nil, func(n *directory.Node) bool { return n.Setup.JoinKey != m.setup().JoinKey })
	case stored == nil: // newcomers play, with a store or without
		return nil
	}

	// A node that has only lost NATS still has the room and its players.
	h, holds := stored.Holder()
	if holder := (directory.Node{ID: h.ID, Address: h.Address, Pin: h.Pin}); holds && h.Address != "" && h.Address != m.address && m.reach.answers(holder) {
		return redirect(&holder)
	}
	here := m.Describe()
	if !hasSpace(&here) || here.Overloaded && !hello.Redirected {
		if n := lightest(m.heirs(), weightOf, func(n *directory.Node) bool { return !n.Overloaded || !hasSpace(&here) }); n != nil {
			return redirect(n)
		}
	}
	if !hasSpace(&here) {
		return byeNoNode
	}
	return m.take(hello, stored)
}

func (m *Matchmaker) take(hello *proto.Hello, stored *keeper.Stored) proto.Message {
	if home, err := m.directory.Claim(hello.Room); !home.Here {
		return m.sendHome(home, err)
	}
	defer m.directory.Release(hello.Room) // a room has a hold of its own
	var loaded *room.Loaded
	claim, err := m.keeper.Take(stored, func(data []byte, crashed bool, epoch int) (err error) {
		switch loaded, err = room.Load(m.shared, data, crashed, epoch); {
		case err != nil:
			return err
		case loaded.Code != hello.Room:
			return errors.New("it is stored under another room's code")
		case loaded.Lockstep && m.limits.NoLockstep:
			return errors.New("lockstep rooms are switched off")
		}
		return nil
	})
	if err != nil {
		return m.failed(hello, err)
	}

	m.mu.Lock()
	defer m.mu.Unlock()
	l := m.list(loaded.Options, claim, loaded.Start)
	for _, seat := range loaded.Seats {
		if seat.Subject != "" && m.subjects[seat.Subject] == nil && !m.limits.ManySeatsPerSub {
			m.subjects[seat.Subject], l.subjects = l, append(l.subjects, seat.Subject)
			m.directory.Hold(subjectCode(seat.Subject))
		}
	}
	m.count(l, false, len(loaded.Seats))
	m.metrics.RoomsArrived.Inc()
	m.shared.Log.Info("took up a stored room", "room", l.Code, "after_crash", stored.Crashed())
	return nil
}

// failed answers for a stored room that could not be taken up here.
func (m *Matchmaker) failed(hello *proto.Hello, err error) proto.Message {
	if !errors.Is(err, keeper.ErrUnloadable) {
		m.shared.Log.Debug("cannot take up a stored room yet", "room", hello.Room, "error", err)
		return byeNoStore
	}
	own := m.setup()
	return m.anyPeer(byeUnloadable, func(n *directory.Node) bool { // in a deploy, perhaps one that has yet to be replaced
		return !hello.Redirected && n.Setup.JoinKey == own.JoinKey && n.Setup != own
	})
}

// anyPeer sends a client to one of the nodes that suit and have space, or else gives an answer.
func (m *Matchmaker) anyPeer(otherwise proto.Message, suits func(*directory.Node) bool) proto.Message {
	chance := func(*directory.Node) float64 { return rand.Float64() }
	if n := lightest(m.peers(), chance, func(n *directory.Node) bool { return hasSpace(n) && suits(n) }); n != nil {
		return redirect(n)
	}
	return otherwise
}

// hasSpace says whether a node can take up a room. Its players are playing
// already, so only the limits turn them away, and never the load.
func hasSpace(n *directory.Node) bool { return !n.Draining && !n.Rooms.Full() && !n.Players.Full() }

func weightOf(n *directory.Node) float64 { return shareOfLoad(n, 0) }
