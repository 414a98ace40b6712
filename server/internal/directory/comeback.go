package directory

import (
	"sync"
	"time"
)

// blindWait is how long a node waits for others if it has never seen who they are.
const blindWait = 3 * time.Second

// A comeback is a node's wait for the others after a gap. NATS may have lost
// the store, so a code with no claim may be that of a node that is a moment
// behind. The wait ends when all have restored their claims, or after a lease.
type comeback struct {
	mu      sync.Mutex
	awaited map[string]bool // by id; nil if not known
	after   uint64          // the revision from which a node's word counts
	until   time.Time
}

// expect adds the peers of a session that has ended.
func (c *comeback) expect(peers []Node) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.awaited == nil || time.Now().After(c.until) {
		c.awaited = map[string]bool{}
	}
	for _, n := range peers {
		c.awaited[n.ID] = true
	}
}

// begin starts the wait, at the revision of this node's first beat.
func (c *comeback) begin(revision uint64, lease time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.awaited == nil {
		lease = min(lease, blindWait)
	}
	c.after, c.until = revision, time.Now().Add(lease)
}

func (c *comeback) hear(n Node, revision uint64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !n.Restoring && revision > c.after {
		delete(c.awaited, n.ID)
	}
}

func (c *comeback) waiting() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return (c.awaited == nil || len(c.awaited) > 0) && time.Now().Before(c.until)
}
