package matchmaker

import (
	"context"
	"maps"
	"time"

	"github.com/sortie-engine/sortie/server/internal/directory"
)

const (
	// answerWait is how long a node that has fallen silent in the directory has to show that it lives.
	answerWait = time.Second
	// How long the outcome counts. A dead node stays dead, and its players all ask at once.
	aliveFor, deadFor = time.Second, 10 * time.Second
)

// A verdict says whether a node answered.
type verdict struct {
	known chan struct{} // closed once alive is set
	alive bool
	until time.Time // guarded by the Reach's lock
}

// answers says whether a node that may have died still takes handshakes.
func (r *Reach) answers(n directory.Node) bool {
	r.mu.Lock()
	now := time.Now()
	maps.DeleteFunc(r.verdicts, func(_ string, v *verdict) bool { return now.After(v.until) })
	v, asked := r.verdicts[n.ID]
	if !asked {
		v = &verdict{known: make(chan struct{}), until: now.Add(deadFor)}
		r.verdicts[n.ID] = v
	}
	r.mu.Unlock()
	if !asked {
		ctx, cancel := context.WithTimeout(r.ctx, answerWait)
		defer cancel()
		if v.alive = r.probe(ctx, n) == nil; v.alive {
			r.mu.Lock()
			v.until = time.Now().Add(aliveFor)
			r.mu.Unlock()
		}
		close(v.known)
	}
	<-v.known
	return v.alive
}
