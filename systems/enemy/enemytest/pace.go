package enemytest

import (
	"errors"
	"fmt"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/server/game"
)

// A kind that counts ticks does four times as much in a second of game time at
// the least speed as at the greatest. One that counts game time does the same,
// give or take a tick and its luck. So the two are compared by running totals,
// over several seeds: closely where all seeds agree, and else loosely by their mean.
const (
	sampleEvery = 100 * fixed.Millisecond // whole ticks at both speeds
	samples     = 300
	lag         = 3 // samples by which a timer may be late
	paceSeeds   = 16
)

// The running totals.
const (
	across = iota
	upDown
	height
	lifetime
	births
	looks
	measures
)

var measured = [measures]struct {
	what  string
	unit  int64 // in which it is shown
	slack int64 // the least difference that counts
}{
	across:   {"pixels flown across", int64(fixed.Pixel), 20},
	upDown:   {"pixels flown up and down", int64(fixed.Pixel), 20},
	height:   {"pixels from its highest to its lowest", int64(fixed.Pixel), 20},
	lifetime: {"seconds lived", int64(fixed.Second), 1},
	births:   {"things fired or spawned", 1, 1},
	looks:    {"changes of Look", 1, 1},
}

type totals [measures]int64

func (s subject) countsGameTime() error {
	slow, err := s.pace(game.MinSpeed)
	if err != nil {
		return err
	}
	fast, err := s.pace(game.MaxSpeed)
	if err != nil {
		return err
	}
	for i := range samples - lag {
		for m, d := range measured {
			if slow.ahead(fast, i, m) || fast.ahead(slow, i, m) {
				return fmt.Errorf("it depends on the game speed: %s in its first %.1f s are %d at %d%% and %d at %d%%; "+
					"count time with e.Age, e.Every or e.Delta(), and not in ticks", d.what, (sampleEvery * fixed.Duration(i+1)).Seconds(),
					slow.sum(i, m)/paceSeeds/d.unit, game.MinSpeed, fast.sum(i, m)/paceSeeds/d.unit, game.MaxSpeed)
			}
		}
	}
	return nil
}

// A course has the totals at each sample, for each seed.
type course [paceSeeds][]totals

func (c *course) sum(sample, measure int) (n int64) {
	for _, taken := range c {
		n += taken[sample][measure]
	}
	return n
}

// ahead reports whether c has done more by a sample than luck or a late timer explains.
func (c *course) ahead(of *course, sample, measure int) bool {
	d := measured[measure]
	if c.sum(sample, measure) > of.sum(sample+lag, measure)*4/3+d.slack*d.unit*paceSeeds {
		return true
	}
	later := sample + lag + sample/8 // a timer that drops its remainder falls ever further behind
	if later >= samples {
		return false
	}
	for seed := range c {
		if c[seed][sample][measure] < max(of[seed][later][measure], of[seed][sample+lag][measure]*9/8)+d.slack*d.unit {
			return false
		}
	}
	return true
}

var errEnough = errors.New("enough samples")

func (s subject) pace(speed int) (*course, error) {
	c := new(course)
	for seed := range uint64(paceSeeds) {
		var m meter
		var taken []totals
		err := s.fight(plan{seed: seed, speed: speed, count: 1, spare: patience}, func(b *bout) error {
			if m.count(b); b.now%sampleEvery == 0 {
				m.sample(b)
				taken = append(taken, m.totals)
				if len(taken) == samples {
					return errEnough
				}
			}
			return nil
		})
		if err != nil && !errors.Is(err, errEnough) {
			return nil, err
		}
		for len(taken) < samples {
			taken = append(taken, m.totals)
		}
		c[seed] = taken
	}
	return c, nil
}

// A meter keeps the totals of one enemy.
type meter struct {
	totals
	followed    ecs.Entity
	newest      uint32
	look        uint8
	placed      bool
	pos         fixed.Vec
	top, bottom fixed.Length
}

func (m *meter) count(b *bout) {
	if m.followed == (ecs.Entity{}) {
		m.follow(b)
	}
	if m.followed == (ecs.Entity{}) {
		return
	}
	known := m.newest
	for e := range b.game.Body.All() {
		if e.ID() > known {
			m.totals[births]++
			m.newest = max(m.newest, e.ID())
		}
	}
	if d := b.game.Display.Get(m.followed); d != nil && d.Look != m.look {
		m.totals[looks]++
		m.look = d.Look
	}
}

// follow picks the oldest of the kind, if there is one yet.
func (m *meter) follow(b *bout) {
	for _, t := range b.kind.Tables() {
		for _, e := range t.Entities() {
			if m.newest == 0 || e.ID() < m.newest {
				m.followed, m.newest = e, e.ID()
			}
		}
	}
}

func (m *meter) sample(b *bout) {
	body := b.game.Body.Get(m.followed)
	if body == nil {
		return
	}
	if !m.placed {
		m.placed, m.pos, m.top, m.bottom = true, body.Pos, body.Pos.Y, body.Pos.Y
	}
	d := body.Pos.Sub(m.pos)
	m.pos, m.top, m.bottom = body.Pos, min(m.top, body.Pos.Y), max(m.bottom, body.Pos.Y)
	m.totals[across] += int64(max(d.X, -d.X))
	m.totals[upDown] += int64(max(d.Y, -d.Y))
	m.totals[height] = int64(m.bottom - m.top)
	m.totals[lifetime] = int64(b.now)
}
