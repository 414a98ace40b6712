package client_test

import (
	"errors"
	"strings"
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

// nobody is an address at which the simulated network has no host.
var nobody = proto.Redirect{Address: "192.0.2.200:1", Pin: strings.Repeat("0", 64)}

// dying listens as a node that seats a newcomer, tells it of others, and never answers again.
func dying(t *testing.T, network *nettest.Network, others ...proto.Redirect) *node {
	var n *node
	n = listen(t, network, func(conn *transport.Conn, _ *proto.Hello) {
		welcome(conn, wire.Lobby)
		conn.Send(proto.Marshal(&proto.Nodes{Others: others}))
		time.AfterFunc(time.Millisecond, func() { n.host.Cut(true, true) })
	})
	return n
}

func TestTheRoomOfADeadNodeIsFoundElsewhere(t *testing.T) {
	const lease = 6 * time.Second // for which the others still send its clients to it
	for _, where := range []string{"at the first address", "at a node that was named"} {
		synctest.Test(t, func(t *testing.T) {
			network, began := nettest.New(t), time.Now()
			var home atomic.Pointer[node]
			first := listen(t, network, func(conn *transport.Conn, hello *proto.Hello) {
				if time.Since(began) < lease {
					conn.Send(proto.Marshal(&proto.Redirect{Address: home.Load().address, Pin: home.Load().pin}))
				} else if hello.ResumeToken == "secret" && hello.Room == "TEST" {
					welcome(conn, wire.Lobby)
				}
			})
			if where == "at the first address" {
				home.Store(dying(t, network))
			} else {
				home.Store(dying(t, network, nobody, proto.Redirect{Address: first.address, Pin: first.pin}))
				first = home.Load()
			}
			c := must(dial(t, network, first.address, client.Options{Pin: first.pin}))
			time.Sleep(3 * time.Second)
			if err := c.WaitResume(t.Context()); err != nil || time.Since(began) < lease || time.Since(began) > 8*time.Second {
				t.Errorf("%s: after %v it came to %v", where, time.Since(began), err)
			}
		})
	}
}

func TestTheClientKeepsTryingForTenMinutes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		network, began := nettest.New(t), time.Now()
		n := dying(t, network)
		c := must(dial(t, network, n.address, client.Options{Pin: n.pin}))
		time.Sleep(3 * time.Second)
		err := c.WaitResume(t.Context())
		if after := time.Since(began); !errors.Is(err, client.ErrServerDead) || after < 10*time.Minute || after > 10*time.Minute+10*time.Second {
			t.Errorf("after %v it came to %v", after, err)
		}
	})
}
