package store

import (
	"bytes"
	"context"
	"slices"
	"strings"
	"sync"
)

type memory struct {
	mu       sync.Mutex
	revision uint64
	heads    map[string]Head
	entries  map[string][][]byte
}

// InMemory returns a store that ends with the process, for a server that has no other.
func InMemory() Store { return &memory{heads: map[string]Head{}, entries: map[string][][]byte{}} }

func (s *memory) Keys(_ context.Context, prefix string) (keys []string, _ error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for key := range s.heads {
		if strings.HasPrefix(key, prefix) {
			keys = append(keys, key)
		}
	}
	return keys, nil
}

func (s *memory) Head(_ context.Context, key string) (Head, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.heads[key], nil
}

func (s *memory) Read(_ context.Context, key string) ([][]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.entries[key]), nil
}

func (s *memory) Write(_ context.Context, writes ...Write) []Result {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.revision++
	results := make([]Result, len(writes))
	for i, w := range writes {
		switch err := w.check(); {
		case err != nil:
			results[i].Err = err
		case s.heads[w.Key].Revision != w.After:
			results[i].Err = ErrConflict
		case w.Op == Delete:
			delete(s.heads, w.Key)
			delete(s.entries, w.Key)
		default:
			if w.Op == Replace {
				s.entries[w.Key] = nil
			}
			s.entries[w.Key] = append(s.entries[w.Key], bytes.Clone(w.Data))
			s.heads[w.Key], results[i].Revision = Head{Revision: s.revision, Label: w.Label}, s.revision
		}
	}
	return results
}

func (*memory) Close() error { return nil }
