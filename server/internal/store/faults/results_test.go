//go:build unix

package faults_test

import (
	"bytes"
	"encoding/json"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	webhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/server/result"
)

const secret = "whsec_c2hhcmVkIGJ5IHRoZSBub2RlcyBhbmQgdGhlIHRlc3Q="

// A backEnd receives results, and holds each to its signature and to any earlier one with its id.
type backEnd struct {
	*httptest.Server
	tb      testing.TB
	refuses atomic.Int32 // percent

	mu      sync.Mutex
	bodies  map[string][]byte
	results map[string]result.Result
	repeats int
}

func startBackEnd(tb testing.TB) *backEnd {
	b := &backEnd{tb: tb, bodies: map[string][]byte{}, results: map[string]result.Result{}}
	b.Server = httptest.NewServer(b)
	tb.Cleanup(b.Close)
	return b
}

func (b *backEnd) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil || rand.Int32N(100) < b.refuses.Load() {
		w.WriteHeader(http.StatusServiceUnavailable)
		return
	}
	var event struct {
		Type string
		Data result.Result
	}
	id, err := r.Header.Get(webhooks.HeaderWebhookID), must(webhooks.NewWebhook(secret)).Verify(body, r.Header)
	if err != nil || json.Unmarshal(body, &event) != nil || event.Type != "match.ended" || event.Data.ID != id {
		b.tb.Errorf("the delivery %s is not valid (%v): %s", id, err, body)
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if first, seen := b.bodies[id]; seen {
		if b.repeats++; !bytes.Equal(first, body) {
			b.tb.Errorf("%s a match has two results:\n%s\n%s", clock(), first, body)
		}
	}
	b.bodies[id], b.results[id] = body, event.Data
}

// from returns how many matches of a room have a result.
func (b *backEnd) from(room string) (n int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, r := range b.results {
		if r.Room == room {
			n++
		}
	}
	return n
}

func TestAResultArrivesAfterItsReceiverWasDownAndItsServerWasKilled(t *testing.T) {
	if testing.Short() {
		t.Skip("its work is done in other processes")
	}
	t.Parallel()
	for name, p := range map[string]plan{"alone": {nodes: 1}, "in a cluster": {nodes: 2, brokers: 1, lease: 2 * time.Second}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p.matchTicks = 30
			f := startFleet(t, p)
			f.backEnd.refuses.Store(100)
			c := must(f.pool.Dial(t.Context(), f.nodes[0].Listen, client.Options{Room: "ONCE", Pin: f.nodes[0].pin}))
			c.PrepareReady(true)
			var home *process
			f.until("a delivery has failed", func() bool {
				for _, home = range f.nodes {
					if home.shows(`waiting_results{receiver="url"} 1`) && !home.shows(`failed_deliveries_total{receiver="url"} 0`) {
						return true
					}
				}
				return false
			})
			_ = c.Close() // so that no room is taken up
			home.stop(syscall.SIGKILL)
			f.backEnd.refuses.Store(0)
			if p.nodes == 1 {
				home.start()
			}
			f.until("the result arrives", func() bool { return f.backEnd.from("ONCE") == 1 })
		})
	}
}
