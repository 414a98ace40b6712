package release

import (
	"slices"
	"testing"

	"github.com/sortie-engine/sortie/ecs/fixed"
)

// A player is the program in testdata/player, built against one version's client.
type player struct {
	*process
	seen []sight
}

// A sight is what a player reports of one view.
type sight struct {
	Room               string
	Seats, Match, Tick int
	World              uint64 // a digest of the entities, but for their places
	Places             []fixed.Length
	Missiles           int // of enemies
	Ship, Height       int
	Score, Desyncs     int
}

// agrees allows a pixel, by which the line that an old client is sent may stray from a bullet's flight.
func (s sight) agrees(other sight) bool {
	return s.Tick == other.Tick && s.World == other.World &&
		slices.EqualFunc(s.Places, other.Places, func(a, b fixed.Length) bool { return max(a-b, b-a) <= fixed.Pixel })
}

// join starts a player, and waits until it flies.
func (v version) join(t *testing.T, n *node, flags ...string) *player {
	t.Helper()
	p := &player{process: start(t, v.player, append(flags, "-server", n.Address)...)}
	p.until("it flies", func() bool { return len(p.sights()) > 0 })
	return p
}

// sights returns all so far, and fails the test after a desync.
func (p *player) sights() []sight {
	p.t.Helper()
	for _, line := range p.stdout.lines()[len(p.seen):] {
		s := decode[sight](p.t, line)
		if p.seen = append(p.seen, s); s.Desyncs != 0 {
			p.t.Fatalf("%v fell out of step: %+v", p.command, s)
		}
	}
	return p.seen
}

func (p *player) latest() sight {
	p.t.Helper()
	seen := p.sights()
	return seen[len(seen)-1]
}

func (p *player) sees(what string, condition func(sight) bool) {
	p.t.Helper()
	p.until(what, func() bool { return slices.ContainsFunc(p.sights(), condition) })
}

// playsOn waits for a second more of the same match, in the same ship.
func (p *player) playsOn() {
	p.t.Helper()
	first, now := p.sights()[0], p.latest()
	p.sees("the match goes on", func(s sight) bool { return s.Match == first.Match && s.Ship == first.Ship && s.Tick > now.Tick+60 })
}

// together waits until two players have been in one room for some time, and checks that they saw the same in each tick.
func together(t *testing.T, a, b *player) {
	t.Helper()
	b.until("both see the same ticks", func() bool {
		byTick, shared := map[int]sight{}, 0
		for _, s := range a.sights() {
			byTick[s.Tick] = s
		}
		if a.latest().Room != b.latest().Room {
			t.Fatalf("they are in the rooms %s and %s", a.latest().Room, b.latest().Room)
		}
		for _, s := range b.sights() {
			if other, ok := byTick[s.Tick]; ok && !s.agrees(other) {
				t.Fatalf("%v sees\n%+v\nbut %v sees\n%+v", a.command, other, b.command, s)
			} else if ok && s.Seats == 2 {
				shared++
			}
		}
		return shared >= 20
	})
}
