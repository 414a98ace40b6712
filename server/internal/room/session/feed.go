package session

import (
	"time"

	"github.com/sortie-engine/sortie/internal/net/delta"
)

// A Feed is what one client has of the published state. It outlives their connections.
type Feed struct {
	delta.Feed
	asked   bool      // for a state
	granted time.Time // when that was last done
}

// Ask notes that the client wants the whole state. One such request is granted a second.
func (f *Feed) Ask() { f.asked = true }

// Grant allows a state now, and returns 0; or returns how long it is until one is allowed.
func (f *Feed) Grant(now time.Time) (wait time.Duration) {
	wait = max(f.granted.Add(time.Second).Sub(now), 0)
	if wait == 0 {
		f.asked, f.granted = false, now
	}
	return wait
}
