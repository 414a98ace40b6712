package keeper

import (
	"context"
	"errors"
	"log/slog"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sortie-engine/sortie/server/internal/metrics"
	"github.com/sortie-engine/sortie/server/internal/store"
)

// A link is a node's way to a store. While it is cut, calls hang for as long as they may.
type link struct {
	store.Store
	cut atomic.Bool
}

func (l *link) Head(ctx context.Context, key string) (store.Head, error) {
	if l.cut.Load() {
		<-ctx.Done()
		return store.Head{}, ctx.Err()
	}
	return l.Store.Head(ctx, key)
}

func (l *link) Write(ctx context.Context, writes ...store.Write) []store.Result {
	if !l.cut.Load() {
		return l.Store.Write(ctx, writes...)
	}
	<-ctx.Done()
	results := make([]store.Result, len(writes))
	for i := range results {
		results[i].Err = ctx.Err()
	}
	return results
}

// node starts a keeper, which is one of a cluster if it has an address.
func node(t *testing.T, shared store.Store, address string) (*Keeper, *link) {
	l := &link{Store: shared}
	k := Start(Options{
		Store: l, Owner: "game", Self: func() Holder { return Holder{ID: "id of " + address, Address: address} },
		Log: slog.New(slog.DiscardHandler), Metrics: metrics.New().AddStorage(),
	})
	t.Cleanup(k.Close)
	return k, l
}

func openRoom(k *Keeper) *Claim {
	c := k.Open("ROOM")
	c.Checkpoint([]byte("running"))
	time.Sleep(time.Second)
	return c
}

func takeRoom(t *testing.T, k *Keeper, refusal error) {
	t.Helper()
	s, err := k.Find("ROOM")
	if err == nil {
		_, err = k.Take(s, func([]byte, bool, int) error { return refusal })
	}
	if !errors.Is(err, refusal) {
		t.Fatal(err)
	}
}

func TestAnEndingCountsOnlyIfTheRoomHasNotGoneElsewhere(t *testing.T) {
	endings := map[string]func(*Claim){"of a match": func(c *Claim) { c.Checkpoint([]byte("over")) }, "of a room": (*Claim).Delete}
	for name, end := range endings {
		for _, c := range []struct {
			address                    string
			taken, whileCut, afterward bool
		}{
			{address: "", whileCut: true, afterward: true},
			{address: "a", afterward: true},
			{address: "a", taken: true},
		} {
			synctest.Test(t, func(t *testing.T) {
				shared := store.InMemory()
				k, l := node(t, shared, c.address)
				claim := openRoom(k)
				l.cut.Store(true)
				if other, _ := node(t, shared, "b"); c.taken {
					takeRoom(t, other, nil)
				}
				var counted atomic.Int32
				began := time.Now()
				claim.Append([]byte("inputs"))
				end(claim)
				if claim.AfterStored(func() { counted.Add(1) }); time.Since(began) != 0 {
					t.Error("the room had to wait for the store")
				}
				time.Sleep(time.Minute)
				whileCut := counted.Load() == 1
				l.cut.Store(false)
				time.Sleep(time.Minute)
				if whileCut != c.whileCut || (counted.Load() == 1) != c.afterward {
					t.Errorf("the ending %s with %+v counted %d times; while cut off: %v", name, c, counted.Load(), whileCut)
				}
			})
		}
	}
}

// Other nodes would send the room's players to its holder, and so never load it.
func TestANodeDoesNotHoldARoomThatItCouldNotLoad(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		shared := store.InMemory()
		dead, _ := node(t, shared, "a")
		openRoom(dead).Abandon()
		newer, _ := node(t, shared, "b")
		takeRoom(t, newer, errors.New("it has other plugins"))
		older, _ := node(t, shared, "c")
		s, _ := older.Find("ROOM")
		if _, holds := s.Holder(); holds || !s.Crashed() {
			t.Errorf("its claim is %+v", s.label)
		}
		takeRoom(t, older, nil)
	})
}
