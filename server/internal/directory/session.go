package directory

import (
	"context"
	"errors"
	"sync"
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
	// settled is when a code without a home may be believed to have none.
	// After a gap it may belong to a node that is a moment behind this one.
	settled time.Time
}

// register starts a session, and makes it the current one.
func (m *member) register(ctx context.Context, afterGap bool) (*session, error) {
	s := &session{member: m}
	s.ctx, s.end = context.WithCancelCause(ctx)
	conn, err := m.Access.dial(func() { s.end(nats.ErrConnectionClosed) })
	if err != nil {
		s.end(err)
		return nil, err
	}
	if s.bucket, err = openBucket(s.ctx, conn, m.lease); err == nil {
		err = s.start()
	}
	if err != nil {
		s.end(err)
		s.close(false)
		return nil, err
	}
	if m.lease = s.lease; afterGap {
		s.settled = time.Now().Add(s.lease / 2)
	}
	m.use(s)
	s.spawn(s.tidy)
	s.spawn(s.sweep)
	m.Log.Info("registered in the room directory")
	return s, nil
}

// start writes the node's key, and reads those of the others.
func (s *session) start() error {
	revision, err := s.beat(0)
	if err != nil {
		return err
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
	case <-time.After(listTimeout):
		return s.explain(context.DeadlineExceeded)
	}
}

// spawn runs a job whose failure ends the session.
func (s *session) spawn(job func() error) { s.running.Go(func() { s.end(job()) }) }

func (s *session) beat(revision uint64) (uint64, error) {
	return s.renew(s.ctx, nodePrefix+s.member.id, encode(nodeValue{format, s.member.Describe()}), revision)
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
	node, err := s.roster.update(entry.Key(), entry.Value())
	if err != nil {
		s.complain(err)
	} else if node.ID != "" && node.ID != s.member.id {
		s.member.Heard(node)
	}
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
