package client_test

import (
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sortie-engine/sortie/internal/net/nettest"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/internal/net/transport"
	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
)

// slowToResume joins a server that drops the first connection, and takes 4 s to
// answer each later one. It counts the connections on which the client leaves.
func slowToResume(t *testing.T) (c *client.Client, leaves *atomic.Int32) {
	network, leaves := nettest.New(t), new(atomic.Int32)
	n := listen(t, network, func(conn *transport.Conn, hello *proto.Hello) {
		if hello.ResumeToken == "" {
			welcome(conn, wire.Lobby)
			time.AfterFunc(time.Second, func() { conn.Close("") })
		} else {
			time.AfterFunc(4*time.Second, func() { welcome(conn, wire.Lobby) })
		}
		if _, err := conn.ReadMessage(1 << 10); err == nil || conn.IsLeave(err) {
			leaves.Add(1) // its one message would be a leave too
		}
	})
	c = must(dial(t, network, n.address, client.Options{Pin: n.pin}))
	time.Sleep(2 * time.Second)
	return c, leaves
}

func TestSlowResumeKeepsTheSeat(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, leaves := slowToResume(t)
		if err := c.WaitResume(t.Context()); err != nil || leaves.Load() != 0 {
			t.Errorf("it left %d times, and came to %v", leaves.Load(), err)
		}
	})
}

func TestClosingWhileResumingGivesUpTheSeat(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, leaves := slowToResume(t)
		_ = c.Close()
		time.Sleep(time.Second)
		if leaves.Load() == 0 {
			t.Error("it did not leave")
		}
	})
}
