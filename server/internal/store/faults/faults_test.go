//go:build unix

package faults_test

import (
	"flag"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"
)

var (
	faults  = flag.Int("faults", 0, "how many faults to cause; 0 is the short form")
	players = flag.Int("players", 200, "in the long form")
	seed    = flag.Uint64("seed", 1, "of the faults' order, targets and times")
	brokers = flag.Int("brokers", 1, "NATS servers in the long form: 1 or 3")
)

// A fault does something to a process for a time.
type fault struct {
	name  string
	share int // in the long form
	nats  bool
	// loses says that the other nodes may have to do without this one.
	loses bool
	cause func(p *process, d time.Duration)
}

func restart(s syscall.Signal) func(*process, time.Duration) {
	return func(p *process, d time.Duration) {
		p.stop(s)
		time.Sleep(d)
		p.start()
	}
}

func freeze(p *process, d time.Duration) {
	p.signal(syscall.SIGSTOP)
	time.Sleep(d)
	p.signal(syscall.SIGCONT)
}

func cutFromNATS(p *process, d time.Duration) {
	for _, c := range p.cables {
		c.cut.Store(true)
		defer c.cut.Store(false)
	}
	time.Sleep(d)
}

func cutFromAll(p *process, d time.Duration) {
	p.signal(syscall.SIGUSR1)
	cutFromNATS(p, d)
	p.signal(syscall.SIGUSR2)
}

var kinds = []fault{
	{name: "kill a node", share: 5, loses: true, cause: restart(syscall.SIGKILL)},
	{name: "deploy a node", share: 4, loses: true, cause: restart(syscall.SIGTERM)},
	{name: "freeze a node", share: 5, loses: true, cause: freeze},
	{name: "cut a node off", share: 4, loses: true, cause: cutFromAll},
	{name: "cut a node from NATS", share: 5, cause: cutFromNATS},
	{name: "kill NATS", share: 1, nats: true, cause: restart(syscall.SIGKILL)},
	{name: "freeze NATS", share: 1, nats: true, cause: freeze},
}

// Faults overlap, with one exception: no node is lost while the store is behind
// it, since that would destroy the only copy of what was played meanwhile.
func TestMatchesOutliveFaults(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(*seed, 0))
	p, deck, pace := plan{nodes: 3, brokers: 1, players: 12, matchTicks: 90, lease: 2 * time.Second}, slices.Clone(kinds), 200*time.Millisecond
	random.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
	lasts := func(fault) time.Duration { return time.Duration(random.Int64N(int64(500 * time.Millisecond))) }
	if *faults > 0 {
		p, deck, pace = plan{nodes: 8, brokers: *brokers, players: *players, matchTicks: 600}, deal(random, *faults), time.Second
		lasts = func(f fault) time.Duration { return longFormTime(random, f) }
	} else if testing.Short() {
		t.Skip("its work is done in other processes")
	}
	f := startFleet(t, p)
	f.fill()
	if *faults > 0 {
		f.backEnd.refuses.Store(10)
	}
	s, began := &storm{fleet: f}, time.Now()
	for _, next := range deck {
		time.Sleep(time.Duration(random.Int64N(int64(pace))))
		s.cause(next, random.IntN(100), lasts(next))
	}
	s.running.Wait()
	f.playOn()
	f.stopReady.Store(true)
	f.backEnd.refuses.Store(0)
	time.Sleep(time.Second) // for those who have just said that they are ready
	f.untilEach("finishes", func(p *player) bool { return p.ended[p.id] && p.Room().StartsBy.IsZero() && p.View().Tick == p.tick })
	f.untilEach("has a result for each match", func(p *player) bool { return f.backEnd.from(p.room) >= len(p.ended) })
	for _, n := range f.nodes {
		n.signal(syscall.SIGTERM) // which closes its replays
	}
	for _, n := range f.nodes {
		if <-n.exited; strings.Contains(n.log(), "level=ERROR") || !n.cmd.ProcessState.Success() {
			t.Errorf("%s logged an error, or failed; see its log with -keep", n.name)
		}
	}
	matches, files := f.checkReplays()
	lost, gap := f.losses()
	t.Logf("%d results came, and %d repeats.", len(f.backEnd.results), f.backEnd.repeats)
	t.Logf("%d faults in %v: %d matches in %d files. Players saw play undone %d times: %d ticks at p99, %d at most. The longest stop was %v.",
		len(deck), time.Since(began).Round(time.Second), matches, files, len(lost)-1, lost[len(lost)*99/100], slices.Max(lost), gap.Round(time.Second/10))
}

func deal(random *rand.Rand, n int) (deck []fault) {
	var shares []fault
	for _, f := range kinds {
		shares = append(shares, slices.Repeat([]fault{f}, f.share)...)
	}
	for range n {
		deck = append(deck, shares[random.IntN(len(shares))])
	}
	return deck
}

// longFormTime is mostly short. Now and then it outlasts a node's lease, and even the hold on a seat.
func longFormTime(random *rand.Rand, f fault) time.Duration {
	seconds := 2 * random.Float64()
	switch draw := random.IntN(100); {
	case draw < 2 && !f.nats:
		seconds += 24
	case draw < 14:
		seconds += 7
	}
	return time.Duration(seconds * float64(time.Second))
}

// A storm is faults under way. Each process has one at a time, and so has NATS as a whole.
type storm struct {
	*fleet
	running sync.WaitGroup
	natsOut atomic.Bool
}

func (s *storm) cause(f fault, draw int, d time.Duration) {
	targets := s.nodes
	if f.nats {
		targets = s.brokers
	}
	var p *process
	s.until("it can "+f.name, func() bool {
		p, draw = targets[draw%len(targets)], draw+1
		barred := s.natsOut.Load() && (f.nats || f.loses)
		return !barred && p.busy.CompareAndSwap(false, true)
	})
	if f.nats {
		s.natsOut.Store(true)
	}
	if *faults > 0 {
		s.tb.Logf("%s %s: %s for %v", clock(), f.name, p.name, d.Round(time.Millisecond))
	}
	s.running.Go(func() {
		defer p.busy.Store(false)
		f.cause(p, d)
		if !f.nats {
			s.awaitStored(p)
			return
		}
		var waiting sync.WaitGroup
		for _, n := range s.nodes {
			waiting.Go(func() {
				for !n.busy.Load() && !s.stored(n) { // one that is busy is waited for by its own fault
					time.Sleep(100 * time.Millisecond)
				}
			})
		}
		waiting.Wait()
		s.natsOut.Store(false)
	})
}

func (s *storm) stored(n *process) bool {
	return s.tb.Context().Err() != nil || n.shows("directory_up 1", "unstored_rooms 0")
}

func (s *storm) awaitStored(n *process) {
	for time.Sleep(100 * time.Millisecond); !s.stored(n); {
		time.Sleep(100 * time.Millisecond)
	}
}
