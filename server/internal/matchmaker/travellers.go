package matchmaker

import (
	"maps"
	"sync"
	"time"

	"github.com/sortie-engine/sortie/server/internal/directory"
)

// travelTime is how long a redirected player is expected for.
const travelTime = 2 * time.Second

// travellers counts the quick players who have been sent to each peer and do
// not show in its load yet. Without it, a whole crowd is sent after one seat.
type travellers struct {
	mu sync.Mutex
	to map[string]party // by node id
}

type party struct {
	joinsDue int // the peer's Joins once they have all arrived
	lockstep bool
	until    time.Time
}

func (t *travellers) send(to *directory.Node, lockstep bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.to == nil {
		t.to = map[string]party{}
	}
	t.to[to.ID] = party{max(t.to[to.ID].joinsDue, to.Joins) + 1, lockstep, time.Now().Add(travelTime)}
}

// addTo changes peers to what they will be once the travellers are there.
func (t *travellers) addTo(peers []directory.Node) {
	t.mu.Lock()
	defer t.mu.Unlock()
	now := time.Now()
	maps.DeleteFunc(t.to, func(_ string, p party) bool { return now.After(p.until) })
	for i := range peers {
		peer, party := &peers[i], t.to[peers[i].ID]
		n, open := max(party.joinsDue-peer.Joins, 0), &peer.RealTime.Players
		if party.lockstep {
			open = &peer.Lockstep.Players
		}
		peer.Players.Now += n
		*open -= n
		if *open < 0 { // the rest will open rooms, and may not fill the last
			*open = (*open%peer.Seats + peer.Seats) % peer.Seats
		}
	}
}
