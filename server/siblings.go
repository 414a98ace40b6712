package server

import (
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/sortie-engine/sortie/server/internal/directory"
)

const (
	maxSiblings = 4096
	// siblingMemory is long because a page outlives the node that served it.
	siblingMemory = 24 * time.Hour
)

// siblings are the addresses of the nodes of the cluster, present and recent.
// Their pages may connect to this node.
type siblings struct {
	mu    sync.Mutex
	heard map[string]time.Time
}

func (s *siblings) note(node directory.Node) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.heard == nil {
		s.heard = map[string]time.Time{}
	}
	s.heard[node.Address] = time.Now()
	if len(s.heard) > maxSiblings {
		oldest := func(a, b string) int { return s.heard[a].Compare(s.heard[b]) }
		delete(s.heard, slices.MinFunc(slices.Collect(maps.Keys(s.heard)), oldest))
	}
}

func (s *siblings) list() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	maps.DeleteFunc(s.heard, func(_ string, at time.Time) bool { return time.Since(at) > siblingMemory })
	return slices.Collect(maps.Keys(s.heard))
}

// siblingList is for front.Options.
func (s *Server) siblingList() func() []string {
	if s.config.NATS.URL == "" {
		return nil
	}
	return func() []string { return append(s.siblings.list(), s.advertised) }
}
