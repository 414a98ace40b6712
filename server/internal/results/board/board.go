// Package board keeps a game's best scores in a store, under one key, so that
// all the nodes of a cluster have the same.
package board

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/internal/results/scores"
	"github.com/sortie-engine/sortie/server/internal/store"
	"github.com/sortie-engine/sortie/server/result"
)

const (
	// freshFor keeps visitors from reaching the store more often than this, however many ask.
	freshFor = time.Second
	// readTimeout is the most that a visitor waits for the store.
	readTimeout = 2 * time.Second
)

// A Board is a game's tables of best scores. Its methods are safe for any goroutine.
type Board struct {
	store    store.Store
	key      string
	declared func() *game.BestScores

	mu       sync.Mutex
	view     []byte        // in JSON; nil until the store has answered
	failure  error         // of the last read
	checked  time.Time     // when that began; zero after a change
	checking chan struct{} // closed when the read that is under way ends
}

// New returns the board of a game, whose name is one word of a key.
func New(s store.Store, name string, declared func() *game.BestScores) *Board {
	return &Board{store: s, key: "scores." + name, declared: declared}
}

// Ranks says whether Add might change anything.
func (b *Board) Ranks(r *result.Result) bool { return scores.Ranks(b.declared(), r) }

// Add enters a result, if it is good enough and is not there yet.
func (b *Board) Add(ctx context.Context, r result.Result) error {
	_, err := b.change(ctx, func(t *scores.Tables) bool { return t.Add(b.declared(), &r) })
	return err
}

// Remove takes out the row of a match, and says whether there was one.
func (b *Board) Remove(ctx context.Context, id string) (bool, error) {
	return b.change(ctx, func(t *scores.Tables) bool { return t.Remove(id) })
}

// change starts again whenever another node has written first.
func (b *Board) change(ctx context.Context, edit func(*scores.Tables) bool) (changed bool, err error) {
	for {
		tables, revision, err := b.read(ctx)
		if err != nil || !edit(&tables) {
			return false, err
		}
		err = b.store.Write(ctx, store.Write{Key: b.key, After: revision, Data: tables.Encode()})[0].Err
		if !errors.Is(err, store.ErrConflict) {
			b.mu.Lock()
			b.checked = time.Time{}
			b.mu.Unlock()
			return err == nil, err
		}
	}
}

// read may return tables that are newer than the revision, and then a write after it fails.
func (b *Board) read(ctx context.Context) (tables scores.Tables, revision uint64, err error) {
	head, err := b.store.Head(ctx, b.key)
	if err != nil || !head.Exists() {
		return tables, head.Revision, err
	}
	entries, err := b.store.Read(ctx, b.key)
	if err == nil {
		tables, err = scores.Decode(slices.Concat(entries...))
	}
	return tables, head.Revision, err
}

// View returns a scores.View in JSON. While the store fails, that is the last one that it gave.
func (b *Board) View() ([]byte, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if done := b.checking; done != nil {
		b.mu.Unlock()
		<-done
		b.mu.Lock()
	} else if time.Since(b.checked) >= freshFor {
		b.checking, b.checked = make(chan struct{}), time.Now()
		b.mu.Unlock()
		view, err := b.readView()
		b.mu.Lock()
		if b.failure = err; err == nil {
			b.view = view
		}
		close(b.checking)
		b.checking = nil
	}
	if b.view == nil {
		return nil, b.failure
	}
	return b.view, nil
}

func (b *Board) readView() (_ []byte, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), readTimeout)
	defer cancel()
	var tables scores.Tables
	declared := b.declared()
	if declared != nil {
		if tables, _, err = b.read(ctx); err != nil {
			return nil, err
		}
	}
	return json.Marshal(tables.View(declared))
}
