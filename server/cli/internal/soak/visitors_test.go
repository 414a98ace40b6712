package soak_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"sync"
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/internal/net/transport"
	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/internal/servertest"
)

// A churn sends visitors to a server, and counts what became of them.
type churn struct {
	lab  *servertest.Lab
	open func() (net.PacketConn, error)

	mu    sync.Mutex
	tally map[string]int
}

func (c *churn) count(what string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.tally[what]++
}

func (c *churn) operations() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.tally["join"] + c.tally["leave"] + c.tally["kill"] + c.tally["resume"] + c.tally["reload"]
}

// A visitor is one client on a lossy link.
type visitor struct {
	*churn
	random *rand.Rand
	room   string

	socketMu sync.Mutex
	socket   net.PacketConn // the newest
	killed   bool
}

func (c *churn) visit(n int) {
	v := &visitor{churn: c, random: rand.New(rand.NewPCG(uint64(n), 1))}
	ctx, cancel := context.WithTimeout(context.Background(), 20*time.Second)
	defer cancel()
	var err error
	switch v.room = steadyRoom(n / 50); {
	case n%50 == 0:
		err = v.misbehave(ctx, "flood", flood)
	case n%10 == 5:
		err = v.misbehave(ctx, "malformed", v.babble)
	case n%7 == 3:
		v.room = ""
		err = v.browse(ctx)
	default:
		// A held seat would fill a steady room for the rest of a short run.
		v.room = []string{"", "", fmt.Sprint("room-", n/8)}[n%3]
		if n%20 == 1 {
			v.room = steadyRoom(n / 20)
		}
		err = v.play(ctx, n%20 == 1)
	}
	if reason := servertest.Reason(err); reason == wire.ReasonRoomFull || reason == wire.ReasonNoRoom {
		c.count(string(reason))
	} else if err != nil {
		c.lab.T.Logf("visitor %d: %v", n, err)
		c.count("failed")
	}
}

func (v *visitor) listen() (net.PacketConn, error) {
	v.socketMu.Lock()
	defer v.socketMu.Unlock()
	if v.killed {
		return nil, net.ErrClosed
	}
	socket, err := v.open()
	if err != nil {
		return nil, err
	}
	v.socket = socket
	return transport.Impair(socket, transport.Link{
		RoundTrip: 20 * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: 0.05, Duplicate: 0.01, Seed: rand.Uint64(),
	}), nil
}

// unplug takes the socket away, so that the server hears no goodbye.
func (v *visitor) unplug(forGood bool) {
	v.socketMu.Lock()
	defer v.socketMu.Unlock()
	v.killed = forGood
	_ = v.socket.Close()
}

// play joins and flies, perhaps loses its connection and resumes, and then leaves or is killed.
func (v *visitor) play(ctx context.Context, polite bool) error {
	c, err := client.Dial(ctx, v.lab.Addr(), client.Options{Room: v.room, Pin: v.lab.Pin(), Spectate: v.random.IntN(20) == 0, ListenPacket: v.listen})
	if err != nil {
		return err
	}
	defer c.Close()
	v.count("join")
	player := c.Player()
	fly := func() {
		c.PrepareReady(true)
		c.PrepareKeys(wire.Keys(v.random.IntN(32)))
		time.Sleep(time.Duration(100+v.random.IntN(400)) * time.Millisecond)
	}
	if fly(); v.random.IntN(3) == 0 && c.Err() == nil {
		for v.unplug(false); c.Stats().Disconnects == 0; {
			fly()
		}
		if err := c.WaitResume(ctx); err != nil {
			return err
		}
		v.count("resume")
		fly()
	}
	if s := c.Stats(); s.Desyncs != 0 || c.Player() != player {
		v.lab.T.Errorf("player %d became %d: %+v", player, c.Player(), s)
	}
	if polite || v.random.IntN(8) != 0 {
		v.count("leave")
	} else {
		v.unplug(true)
		v.count("kill")
	}
	return nil
}

// misbehave does something again and again, until the server ends the connection.
func (v *visitor) misbehave(ctx context.Context, sort string, do func(*transport.Conn)) error {
	conn, err := transport.Dialer{Pin: v.lab.Pin(), ListenPacket: v.listen}.Dial(ctx, v.lab.Addr())
	if err != nil {
		return err
	}
	defer conn.Close("")
	if sort == "flood" || v.random.IntN(2) == 0 {
		conn.Send(proto.Marshal(&proto.Hello{MinVersion: proto.MinVersion, MaxVersion: proto.MaxVersion, Room: v.room}))
	}
	for ; conn.Context().Err() == nil; time.Sleep(10 * time.Millisecond) {
		if ctx.Err() != nil {
			return errors.New("the server put up with a " + sort)
		}
		do(conn)
	}
	v.count(sort)
	return nil
}

func flood(conn *transport.Conn) {
	batch := make([][]byte, 20)
	for i := range batch {
		batch[i] = proto.Marshal(&proto.Input{Match: 1, Held: wire.Input{Keys: wire.Keys(i)}, Seq: uint16(i)})
	}
	conn.Post(batch...)
}

func (v *visitor) babble(conn *transport.Conn) {
	junk := make([]byte, 1+v.random.IntN(200))
	for i := range junk {
		junk[i] = byte(v.random.Uint32())
	}
	conn.Post(junk)
	if v.random.IntN(10) == 0 {
		conn.Send(junk)
	}
}
