package server

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/internal/directory"
	"github.com/sortie-engine/sortie/server/internal/front/token"
	"github.com/sortie-engine/sortie/server/internal/results/board"
	"github.com/sortie-engine/sortie/server/internal/results/outbox"
	"github.com/sortie-engine/sortie/server/internal/store"
	"github.com/sortie-engine/sortie/server/result"
)

// Results says who is given the result of each match that ends. A result waits in
// the store until it is taken, across restarts and crashes, and is tried again
// for three days. So it can come late, out of order or twice: go by its ID.
// The nodes of a cluster should all have the same Results.
type Results struct {
	// Hook, unless nil, is called for one result at a time, and never on a room's
	// goroutine. ctx ends after 15 s. An error or a panic has the result tried again.
	Hook func(ctx context.Context, r result.Result) error
	// URL, unless empty, is sent each result in a POST, as Standard Webhooks
	// specifies. Any answer but 2xx has the result tried again.
	URL string
	// Secret signs those. It is 24 bytes or more in base64, with or without "whsec_" before them.
	Secret string
	// NoBestScores has the server neither keep nor show the best scores that its
	// game declares.
	NoBestScores bool
	// PublicScores lets anyone read the best scores of a server that has a JoinKey.
	// By default GET /scores there needs a join token, as "Authorization: Bearer TOKEN".
	PublicScores bool

	_ struct{}
}

// adoptEvery is how often the store is searched for results that a dead process has left.
const adoptEvery = 10 * time.Second

// receivers returns those that the configuration names.
func (s *Server) receivers() (all []outbox.Receiver, err error) {
	c := &s.config.Results
	if c.Hook != nil {
		all = append(all, outbox.Receiver{Name: "hook", Take: c.Hook})
	}
	switch {
	case c.URL != "":
		webhook, err := outbox.NewWebhook(c.URL, c.Secret)
		if err != nil {
			return nil, err
		}
		s.onClose(webhook.Close)
		all = append(all, outbox.Receiver{Name: "url", Take: webhook.Post})
	case c.Secret != "":
		return nil, errors.New("--results-secret signs what is sent to --results-url, so it needs that")
	}
	return all, nil
}

// startResults has results go to the best scores, and to some other receivers.
func (s *Server) startResults(receivers []outbox.Receiver) {
	kept := s.store
	if kept == nil {
		kept = store.InMemory()
	}
	best := board.New(kept, s.game, s.bestScores)
	s.board.Store(best)
	box := outbox.Start(outbox.Options{
		Store: kept, Game: s.game, Self: s.directory.ID(), Log: s.log, Metrics: s.metrics.AddResults(),
		Receivers: append(receivers, outbox.Receiver{Name: "scores", Wants: best.Ranks, Take: best.Add}),
	})
	s.onClose(box.Close)
	s.rooms.PostResults(box.Post)
	s.background(func(ctx context.Context) { s.adoptResults(ctx, box) })
}

// bestScores returns the tables that the server keeps, or nil.
func (s *Server) bestScores() *game.BestScores {
	if s.config.Results.NoBestScores {
		return nil
	}
	return s.shared.Rules().BestScores()
}

// mayReadScores says why the bearer of a join token, or of none, may not see the best scores.
func (s *Server) mayReadScores(joinToken string) error {
	c := &s.config
	if c.JoinKey == nil || c.Results.PublicScores || s.bestScores() == nil {
		return nil
	}
	_, err := token.Check(c.JoinKey, c.TokenAudience, joinToken)
	return err
}

// adoptResults delivers what dead processes have left. In a cluster the node with the lowest id does it.
func (s *Server) adoptResults(ctx context.Context, box *outbox.Outbox) {
	alive := func(id string) bool {
		return slices.ContainsFunc(s.directory.Peers(), func(n directory.Node) bool { return n.ID == id })
	}
	if s.config.NATS.URL != "" {
		pause(ctx, adoptEvery/4) // to hear of the others
	}
	for ; ctx.Err() == nil; pause(ctx, adoptEvery) {
		if !s.leads() {
			continue
		}
		if err := box.Adopt(ctx, alive); err != nil && ctx.Err() == nil {
			s.log.Debug("cannot look for stored results", "error", err)
		}
	}
}

// removeScore takes a match out of the best scores, as for a cheat or an offensive name.
func (s *Server) removeScore(w http.ResponseWriter, r *http.Request) {
	best := s.board.Load()
	if best == nil {
		http.Error(w, "the server is starting", http.StatusServiceUnavailable)
		return
	}
	ctx, cancel := context.WithTimeout(r.Context(), 5*time.Second)
	defer cancel()
	switch removed, err := best.Remove(ctx, r.PathValue("id")); {
	case err != nil:
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
	case !removed:
		http.Error(w, "no best score has that id", http.StatusNotFound)
	default:
		w.WriteHeader(http.StatusNoContent)
	}
}
