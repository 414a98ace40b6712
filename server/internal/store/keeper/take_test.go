package keeper

import (
	"context"
	"log/slog"
	"path/filepath"
	"testing"

	"github.com/sortie-engine/sortie/server/internal/metrics"
	"github.com/sortie-engine/sortie/server/internal/store"
)

// A slowStore lets something happen before it answers for a head.
type slowStore struct {
	store.Store
	meanwhile func()
}

func (s *slowStore) Head(ctx context.Context, key string) (store.Head, error) {
	if f := s.meanwhile; f != nil {
		s.meanwhile = nil
		f()
	}
	return s.Store.Head(ctx, key)
}

func TestARoomThatRunsHereIsNotFoundAsStored(t *testing.T) {
	slow := &slowStore{Store: store.OpenFile(filepath.Join(t.TempDir(), "store.db"))}
	t.Cleanup(func() { _ = slow.Close() })
	k := Start(Options{
		Store: slow, Owner: "game", Self: func() Holder { return Holder{ID: "self"} },
		Log: slog.New(slog.DiscardHandler), Metrics: metrics.New().AddStorage(),
	})
	t.Cleanup(k.Close)

	var claim *Claim
	slow.meanwhile = func() { // another player opens it while the store is asked
		claim = k.Open("RACE")
		claim.Checkpoint([]byte("a room"))
		if err := claim.Flush(t.Context()); err != nil {
			t.Error(err)
		}
	}
	if stored, err := k.Find("RACE"); stored != nil || err != nil {
		t.Errorf("while it runs, Find gives %v and %v", stored, err)
	}
	claim.Abandon()
	if stored, err := k.Find("RACE"); stored == nil || err != nil {
		t.Errorf("once it is abandoned, Find gives %v and %v", stored, err)
	}
}
