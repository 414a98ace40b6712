package directory_test

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/internal/directory"
)

// fill has 16 rooms at a time fill up, until there have been b.N joins. Each
// room's four players come in through three nodes in turn, and then leave.
func fill(b *testing.B, join func(node int, code string) (leave func(), err error)) {
	const seats = 4
	var rooms atomic.Int64
	var parties sync.WaitGroup
	b.ResetTimer()
	for range 16 {
		parties.Go(func() {
			for n := int(rooms.Add(1)); (n-1)*seats < b.N; n = int(rooms.Add(1)) {
				var seated []func()
				for seat := range min(seats, b.N-(n-1)*seats) {
					leave, err := join((n+seat)%3, fmt.Sprint("ROOM", n))
					if err != nil {
						b.Error(err)
						return
					}
					seated = append(seated, leave)
				}
				for _, leave := range seated {
					leave()
				}
			}
		})
	}
	parties.Wait()
	b.StopTimer()
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "joins/s")
}

// BenchmarkDirectory is the directory's part of a join by code, with no players.
func BenchmarkDirectory(b *testing.B) {
	broker := bareBroker(b)
	peers, byAddress := []*peer{newPeer(), newPeer(), newPeer()}, map[string]*peer{}
	for _, p := range peers {
		if err := p.join(b, directory.Access{URL: broker.url()}); err != nil {
			b.Fatal(err)
		}
		byAddress[p.address] = p
	}
	fill(b, func(node int, code string) (func(), error) {
		for p := peers[node]; ; {
			home, err := p.Claim(code)
			if home.Here || err != nil {
				p.Announce()
				return func() { p.Release(code) }, err
			}
			p = byAddress[home.Node.Address]
		}
	})
	b.ReportMetric(float64(must(broker.server.Varz(nil)).InMsgs)/float64(b.N), "msgs/join")
}

// BenchmarkJoin is whole joins by code, from the handshake to the first view.
func BenchmarkJoin(b *testing.B) {
	run := func(b *testing.B, nodes int, config server.Config) {
		var servers []*server.Server
		for range nodes {
			s := must(server.Start(config))
			b.Cleanup(func() { _ = s.Close() })
			servers = append(servers, s)
		}
		fill(b, func(node int, code string) (func(), error) {
			s := servers[node%nodes]
			c, err := client.Dial(context.Background(), s.Addr(), client.Options{Room: code, Pin: s.Pin()})
			return func() { _ = c.Close() }, err
		})
	}
	b.Run("alone", func(b *testing.B) { run(b, 1, server.Config{}) })
	b.Run("cluster", func(b *testing.B) { run(b, 3, server.Config{NATS: server.NATS{URL: bareBroker(b).url()}}) })
}
