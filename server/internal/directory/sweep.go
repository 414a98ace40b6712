package directory

import (
	"errors"
	"slices"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// sweep deletes the claims of nodes that have gone. They count for nothing
// already, so this only frees memory. The node with the lowest id does it.
func (s *session) sweep() error {
	ticker := time.NewTicker(s.lease)
	defer ticker.Stop()
	lower := func(n Node) bool { return n.ID < s.member.id }
	for swept := -1; ; {
		select {
		case <-s.ctx.Done():
			return nil
		case <-ticker.C:
		}
		departed := s.roster.departed()
		if departed == swept || slices.ContainsFunc(s.roster.peers(s.member.id, s.lease), lower) {
			continue
		}
		if err := s.sweepOnce(); err != nil {
			s.member.Log.Debug("cannot sweep the room directory", "error", err)
			continue
		}
		swept = departed
	}
}

func (s *session) sweepOnce() error {
	suspects := map[string][]jetstream.KeyValueEntry{} // by node
	err := s.each(s.ctx, roomPrefix, func(entry jetstream.KeyValueEntry) {
		id, _ := decodeRoom(entry.Value())
		if _, alive := s.roster.find(id, s.lease); id != "" && !alive {
			suspects[id] = append(suspects[id], entry)
		}
	})
	if err != nil {
		return err
	}
	for id, claims := range suspects {
		switch node, err := s.living(s.ctx, id); {
		case node.ID != "" || errors.Is(err, errUnreadable):
			continue
		case err != nil:
			return err
		}
		for _, entry := range claims {
			if err := s.remove(s.ctx, entry.Key(), entry.Revision()); err != nil {
				return err
			}
		}
	}
	return nil
}
