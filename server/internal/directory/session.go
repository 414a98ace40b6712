package directory

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/time/rate"
)

const (
	beatsPerLease = 6
	// missedBeats takes a node off the list of peers. It keeps its claims for
	// the rest of the lease.
	missedBeats = 2
	// announceRate is how many times a second a node tells of changes, at most.
	announceRate = 20
)

// A session is one unbroken stay in the directory. It ends at the first doubt
// that the node's key has been there all along.
type session struct {
	*bucket
	member  *member
	ctx     context.Context
	end     context.CancelCauseFunc
	running sync.WaitGroup
	roster  roster

	restoring atomic.Bool
	safeUntil atomic.Pointer[time.Time] // before which the node's key cannot expire
}

// sure says whether a code with no living claim can be believed to have no home.
func (s *session) sure() bool {
	return time.Now().Before(*s.safeUntil.Load()) && !s.member.comeback.waiting()
}

// register starts a session through the first server that allows it, and makes
// that the current one.
func (m *member) register(ctx context.Context, afterGap bool) (s *session, err error) {
	err = m.Access.try(ctx, func(server Access) (err error) {
		s, err = m.registerAt(ctx, server, afterGap)
		return err
	})
	return s, err
}

func (m *member) registerAt(ctx context.Context, server Access, afterGap bool) (*session, error) {
	s := &session{member: m}
	s.ctx, s.end = context.WithCancelCause(ctx)
	conn, err := server.dial(func() { s.end(nats.ErrConnectionClosed) })
	if err != nil {
		s.end(err)
		return nil, err
	}
	if s.bucket, err = openBucket(s.ctx, conn, m.lease); err == nil {
		err = s.start(afterGap)
	}
	if err != nil {
		s.end(err)
		s.close(false)
		return nil, err
	}
	if s.replicas < wantReplicas && s.replicas != m.replicas {
		m.Log.Warn("the room directory has fewer than three replicas, and is lost while the NATS server that holds it is down; "+
			"with a NATS cluster of three, run: nats stream edit "+streamName+" --replicas 3", "replicas", s.replicas)
	}
	m.lease, m.replicas = s.lease, s.replicas
	m.use(s)
	s.spawn(s.tidy)
	s.spawn(s.sweep)
	m.Log.Info("registered in the room directory", "through", server.Hosts())
	return s, nil
}

// start writes the node's key, and reads those of the others.
func (s *session) start(afterGap bool) error {
	s.restoring.Store(afterGap)
	revision, err := s.beat(0)
	if err != nil {
		return err
	}
	if afterGap {
		s.member.comeback.begin(revision, s.lease)
	}
	s.spawn(func() error { return s.keepBeating(revision) })
	listed := make(signal, 1)
	s.spawn(func() error {
		return s.watch(s.ctx, nodePrefix, func(entry jetstream.KeyValueEntry) bool {
			if entry == nil {
				listed.raise()
			} else {
				s.hear(entry)
			}
			return true
		})
	})
	select {
	case <-listed:
		return nil
	case <-s.ctx.Done():
		return context.Cause(s.ctx)
	case <-time.After(timeout):
		return s.explain(context.DeadlineExceeded)
	}
}

// spawn runs a job whose failure ends the session.
func (s *session) spawn(job func() error) { s.running.Go(func() { s.end(job()) }) }

func (s *session) beat(revision uint64) (uint64, error) {
	node, expiry := s.member.Describe(), time.Now().Add(s.lease)
	node.Restoring, node.Game = s.restoring.Load(), s.member.Game
	revision, err := s.renew(s.ctx, nodePrefix+s.member.id, encode(nodeValue{format, node}), revision)
	if err == nil {
		s.safeUntil.Store(&expiry)
	}
	return revision, err
}

func (s *session) keepBeating(revision uint64) (err error) {
	began, ticker, limit := time.Now(), time.NewTicker(s.lease/beatsPerLease), rate.NewLimiter(announceRate, announceRate)
	defer ticker.Stop()
	for {
		select {
		case <-s.ctx.Done():
		case <-ticker.C:
		case <-s.member.changed:
		}
		if err := limit.Wait(s.ctx); err != nil {
			return err
		}
		if revision, err = s.beat(revision); err != nil {
			return err
		}
		if _, heard := s.roster.find(s.member.id, s.lease); !heard && time.Since(began) > s.lease {
			return errors.New("news of the nodes has stopped coming")
		}
	}
}

func (s *session) hear(entry jetstream.KeyValueEntry) {
	m := s.member
	before, _ := s.roster.find(strings.TrimPrefix(entry.Key(), nodePrefix), s.lease)
	node, err := s.roster.update(entry.Key(), entry.Value())
	if err != nil {
		s.complain(err)
	}
	if node.ID == "" || node.ID == m.id || node.Game != m.Game {
		return
	}
	m.Heard(node)
	m.comeback.hear(node, entry.Revision())
	if node.Restoring && !before.Restoring {
		m.Announce() // it is waiting for a word from each
	}
	if node != before {
		m.Log.Debug("news of a node", "address", node.Address, "draining", node.Draining, "overloaded", node.Overloaded, "rooms", node.Rooms.Now, "players", node.Players.Now)
	}
}

// peers returns the other nodes of this game that were heard from within a time.
func (s *session) peers(within time.Duration) []Node {
	return slices.DeleteFunc(s.roster.peers(s.member.id, within), func(n Node) bool { return n.Game != s.member.Game })
}

func (s *session) complain(err error) {
	s.member.complaints.Do(func() { s.member.Log.Warn("passing over a value in the room directory", "error", err) })
}

// close cleans up after a session that has ended. If the node is leaving for
// good it removes its key, which frees its codes at once.
func (s *session) close(leaving bool) {
	if leaving {
		_ = s.remove(context.Background(), nodePrefix+s.member.id, 0) // or else it expires
	}
	s.conn.Close()
	s.running.Wait()
}
