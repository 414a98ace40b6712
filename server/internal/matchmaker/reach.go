package matchmaker

import (
	"context"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/sortie-engine/sortie/server/internal/directory"
)

const (
	probeTimeout = 5 * time.Second
	// probeEvery grows in a large cluster, so that a node makes ten probes a second at most.
	probeEvery, probeSpacing = 10 * time.Second, 100 * time.Millisecond
	// probeAgain follows the first failure, and doubles with each further one.
	probeAgain = 500 * time.Millisecond
	// missAfter failures in a row are reported. One is enough to send nobody there.
	missAfter = 2
	// firstProbeWait is how long after a node appears newcomers wait to hear of it.
	firstProbeWait = time.Second
)

// A Reach keeps trying whether players could get through to the other nodes.
type Reach struct {
	probe   func(context.Context, directory.Node) error
	log     *slog.Logger
	ctx     context.Context
	stop    context.CancelFunc
	running sync.WaitGroup

	mu       sync.Mutex
	contacts map[string]*contact // by id
	verdicts map[string]*verdict // by id
}

type contact struct {
	tried     <-chan struct{} // closed after the first probe, or firstProbeWait
	endWait   func()
	due       time.Time
	probing   bool
	reachable bool
	failures  int
}

// NewReach returns one that knows no node yet.
func NewReach(probe func(context.Context, directory.Node) error, log *slog.Logger) *Reach {
	r := &Reach{probe: probe, log: log, contacts: map[string]*contact{}, verdicts: map[string]*verdict{}}
	r.ctx, r.stop = context.WithCancel(context.Background())
	return r
}

// Close ends the probes.
func (r *Reach) Close() {
	r.mu.Lock()
	r.stop()
	r.mu.Unlock()
	r.running.Wait()
}

// Update starts the probes that are due, and forgets the nodes that have gone.
func (r *Reach) Update(peers []directory.Node) {
	r.mu.Lock()
	defer r.mu.Unlock()
	present := make(map[string]*contact, len(peers))
	for _, n := range peers {
		present[n.ID] = r.contact(n, len(peers))
	}
	r.contacts = present
}

// contact returns what is known of a node, and probes it if that is due.
func (r *Reach) contact(n directory.Node, peers int) *contact {
	c := r.contacts[n.ID]
	if c == nil {
		first, cancel := context.WithTimeout(r.ctx, firstProbeWait)
		c = &contact{tried: first.Done(), endWait: cancel}
		r.contacts[n.ID] = c
	}
	if !c.probing && !time.Now().Before(c.due) && r.ctx.Err() == nil {
		c.probing = true
		r.running.Go(func() { r.try(c, n, max(probeEvery, time.Duration(peers)*probeSpacing)) })
	}
	return c
}

func (r *Reach) try(c *contact, n directory.Node, pause time.Duration) {
	ctx, cancel := context.WithTimeout(r.ctx, probeTimeout)
	defer cancel()
	err := r.probe(ctx, n)
	r.mu.Lock()
	defer r.mu.Unlock()
	defer c.endWait()
	switch {
	case r.ctx.Err() != nil:
	case err == nil:
		if c.failures >= missAfter {
			r.log.Info("a node can be reached again", "address", n.Address)
		}
		c.failures = 0
	default:
		pause = min(pause, probeAgain<<min(c.failures, 10))
		c.failures++
		if c.failures == missAfter {
			r.log.Warn("a node cannot be reached, and is sent no new players; check its --advertise, and that UDP gets through to it", "address", n.Address, "error", err)
		}
	}
	c.probing, c.reachable, c.due = false, err == nil, time.Now().Add(pause)
}

// filter returns the peers that have been shown reachable.
func (r *Reach) filter(peers []directory.Node) []directory.Node {
	count := len(peers)
	return slices.DeleteFunc(peers, func(n directory.Node) bool {
		r.mu.Lock()
		c := r.contact(n, count)
		r.mu.Unlock()
		<-c.tried
		r.mu.Lock()
		defer r.mu.Unlock()
		return !c.reachable || n.Unreachable
	})
}

// Misses returns the nodes that cannot be reached, for directory.Node, and how many they are.
func (r *Reach) Misses() (ids string, count int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	missed := slices.DeleteFunc(slices.Sorted(maps.Keys(r.contacts)), func(id string) bool { return r.contacts[id].failures < missAfter })
	return strings.Join(missed[:min(len(missed), directory.MaxMisses)], " "), len(missed)
}
