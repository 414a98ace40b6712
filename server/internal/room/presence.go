package room

import "time"

// What silence costs a player.
const (
	releaseAfter = time.Second
	awayAfter    = 2 * time.Second
	holdFor      = 20 * time.Second // after counting as away
)

// A presence says whether a member is there, by when they were last heard.
type presence struct {
	heard     time.Time
	awaySince time.Time // zero while present
}

func (p *presence) away() bool { return !p.awaySince.IsZero() }

// silent says whether their keys should be let go of.
func (p *presence) silent(now time.Time) bool { return now.Sub(p.heard) >= releaseAfter }

// update counts a connected member as away or as back.
func (p *presence) update(now time.Time) (changed bool) {
	away := now.Sub(p.heard) >= awayAfter
	if away == p.away() {
		return false
	}
	p.awaySince = time.Time{}
	if away {
		p.awaySince = p.heard.Add(awayAfter)
	}
	return true
}

// expired says whether their place has been held for long enough.
func (p *presence) expired(now time.Time) bool { return p.away() && now.Sub(p.awaySince) >= holdFor }
