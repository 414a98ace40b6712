package directory

import (
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// retryPause is the least time between attempts to register. Up to as much
// again is added at random.
const retryPause = 150 * time.Millisecond

// Options describe a node that joins through NATS.
type Options struct {
	Access Access
	// Game is a word of letters, digits, '-' and '_'. Nodes of other games are no peers, and have codes of their own.
	Game string
	// Describe returns the node as it is now. It is called with no lock held.
	Describe func() Node
	// Connected is told when the node gains or loses the directory.
	Connected func(bool)
	// Heard is told of each beat of another node.
	Heard func(Node)
	Log   *slog.Logger
}

// A member is a node's Directory on NATS. It outlives its sessions.
type member struct {
	Options
	id       string
	lease    time.Duration // of the last bucket seen
	changed  signal        // the description
	untidy   signal        // pending has codes
	stop     context.CancelFunc
	running  sync.WaitGroup
	comeback comeback
	// complaints keeps a bad value, which comes with each beat, from filling the log.
	complaints rate.Sometimes
	replicas   int // of the last bucket seen

	mu      sync.Mutex
	session *session // nil while there is none
	claims  map[string]*claim
	pending map[string]bool // codes on which the store may disagree with claims
}

// A signal wakes a goroutine once, however often it is raised meanwhile.
type signal chan struct{}

func (s signal) raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}

// Join registers a node, and keeps it registered until Close. It fails if NATS
// turns the node away. If NATS does not answer or is not ready, the node starts
// without it.
func Join(o Options) (Directory, error) {
	if err := o.Access.Check(); err != nil {
		return nil, err
	}
	m := &member{
		Options: o, id: newID(), lease: defaultLease, changed: make(signal, 1), untidy: make(signal, 1),
		claims: map[string]*claim{}, pending: map[string]bool{}, complaints: rate.Sometimes{Interval: time.Minute},
	}
	m.Log = o.Log.With("nats", o.Access.Hosts(), "node", m.id)
	ctx, stop := context.WithCancel(context.Background())
	m.stop = stop
	s, err := m.register(ctx, false)
	if err != nil && !passing(err) {
		stop()
		return nil, o.Access.explain(err)
	}
	m.running.Go(func() { m.keep(ctx, s, err) })
	return m, nil
}

// keep starts one session after another, from the outcome of the first.
func (m *member) keep(ctx context.Context, s *session, err error) {
	var logged time.Time
	for {
		if s != nil {
			<-s.ctx.Done()
			err, logged = context.Cause(s.ctx), time.Time{}
			m.use(nil)
			s.close(ctx.Err() != nil)
			m.comeback.expect(s.peers(listTimeout + s.lease))
		}
		if ctx.Err() == nil && time.Since(logged) > time.Minute {
			m.Log.Warn("the room directory is out of reach; matches and local quick play go on while the node keeps trying", "error", err)
			logged = time.Now()
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(retryPause + rand.N(retryPause)):
		}
		s, err = m.register(ctx, true)
	}
}

// use makes a session the current one. What an earlier one knew no longer counts.
func (m *member) use(s *session) {
	m.mu.Lock()
	m.session = s
	for code := range m.claims {
		m.postpone(code)
	}
	m.mu.Unlock()
	m.untidy.raise()
	m.Connected(s != nil)
}

func (m *member) current() *session {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.session
}

var errNoSession = errors.New("no connection to NATS")

func (m *member) Peers() []Node {
	if s := m.current(); s != nil {
		return s.peers(missedBeats * s.lease / beatsPerLease)
	}
	return nil
}

func (m *member) ID() string { return m.id }

func (m *member) Announce() { m.changed.raise() }

func (m *member) Close() {
	m.stop()
	m.running.Wait()
}

func (m *member) locked(f func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	f()
}
