// Package twin finds out whether a game is deterministic, for enemytest.Check and
// "sortie dev". It plays matches, and then plays each again in a twin, and in a
// world that is saved and loaded on the way.
package twin

import (
	"fmt"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems/weapon"
)

const (
	compareEvery = 10  // ticks
	reloadEvery  = 211 // ticks; a prime, so that it keeps step with no script
	wavesBegun   = 1000
)

// Check returns an error if the game does not play the same way twice. The ships
// take turns with the weapons. A match that panics is compared up to there.
func Check(r *game.Rules, o game.Options, weapons []*weapon.Kind) error {
	safe := o
	safe.Invulnerable = true
	whole := match{rules: r, options: safe, ticks: ticksIn(600 * fixed.Second), drive: pilot{weapons: weapons, shoots: true}.fly}
	last, err := whole.check()
	if err != nil {
		return err
	}
	others := []match{
		{rules: r, options: o, ticks: ticksIn(120 * fixed.Second), drive: pilot{weapons: weapons}.fly},
		{rules: r, options: safe, ticks: wavesBegun, drive: beginWave},
	}
	// A stage may wait for something that these ships never do.
	for safe.Wave = last.Wave() + 1; safe.Wave <= rules.Of(last.Engine()).Waves.Last(); safe.Wave++ {
		others = append(others, match{rules: r, options: safe, ticks: ticksIn(300 * fixed.Second), drive: whole.drive})
	}
	for _, m := range others {
		if _, err := m.check(); err != nil {
			return err
		}
	}
	return nil
}

func ticksIn(d fixed.Duration) uint32 { return uint32(d / game.MaxSpeed) }

// A match is one way to play the game.
type match struct {
	rules   *game.Rules
	options game.Options
	ticks   uint32
	// drive runs before each tick. What it does depends on the world alone.
	drive func(*game.World)
}

// check returns the world as the first playing left it.
func (m match) check() (*game.World, error) {
	first, err := m.begin(m.options.Seed)
	if err != nil {
		return nil, err
	}
	var digests []ecs.Digest
	for first.Tick() < m.ticks && m.advance(first, nil) {
		if digests = append(digests, first.Digest()); first.Over() {
			break
		}
	}
	if err := m.checkTwin(digests); err != nil {
		return nil, err
	}
	return first, m.checkReloaded(digests)
}

// checkTwin plays the match again beside another one, as a server does. That
// shows a variable that all matches share, even if each sets it before use.
func (m match) checkTwin(digests []ecs.Digest) error {
	twin, err := m.begin(m.options.Seed)
	if err != nil {
		return err
	}
	neighbour, err := m.begin(m.options.Seed + 1)
	if err != nil {
		return err
	}
	running := true
	stepNeighbour := func() {
		if running && twin.Tick() > compareEvery { // it starts later
			running = !neighbour.Over() && m.step(neighbour)
		}
	}
	for _, want := range digests {
		if !m.advance(twin, stepNeighbour) || twin.Digest() != want {
			return fmt.Errorf("the game is not deterministic: with the same seed and inputs, two matches differ %s; "+
				"draw from the world's Rand, keep what changes in ecs.State and not in a package variable, and use no clock and no map's order", when(twin))
		}
	}
	return nil
}

func (m match) checkReloaded(digests []ecs.Digest) error {
	w, err := m.begin(m.options.Seed)
	if err != nil {
		return err
	}
	var loadedAt uint32
	for _, want := range digests {
		if w.Tick() >= loadedAt+min(reloadEvery, loadedAt+compareEvery) { // more often at first
			if w, err = reload(w); err != nil {
				return err
			}
			loadedAt = w.Tick()
		}
		if !m.advance(w, nil) || w.Digest() != want {
			return fmt.Errorf("the game is not deterministic: a match that was saved and loaded differs %s; "+
				"a save holds components and ecs.State, and nothing in a closure or a Resource", when(w))
		}
	}
	return nil
}

func reload(w *game.World) (*game.World, error) {
	saved, err := w.Save(nil)
	if err != nil {
		return nil, err
	}
	loaded, changes, err := game.Load(w.Rules(), saved)
	if err == nil && len(changes) > 0 {
		err = fmt.Errorf("a match that was saved and loaded is not the same %s: %s", when(w), changes[0])
	}
	return loaded, err
}

func when(w *game.World) string {
	return fmt.Sprintf("in wave %d, after %.1f s", w.Wave(), (fixed.Duration(w.Tick()) * game.MaxSpeed).Seconds())
}

func (m match) begin(seed uint64) (*game.World, error) {
	m.options.Seed = seed
	w, err := game.New(m.rules, m.options)
	if err != nil {
		return nil, err
	}
	w.SetSpeed(game.MaxSpeed)
	for endpoint := range game.Endpoint(min(m.rules.Catalogue().Seats, 2)) {
		if _, err := w.AddPlayer(endpoint + 1); err != nil {
			return nil, err
		}
	}
	return w, nil
}

// advance runs the ticks up to the next comparison, and calls between, if any,
// after each. It returns false if the game has panicked.
func (m match) advance(w *game.World, between func()) bool {
	for range compareEvery {
		if !m.step(w) {
			return false
		}
		if between != nil {
			between()
		}
	}
	return true
}

func (m match) step(w *game.World) (ok bool) {
	defer func() { ok = recover() == nil }()
	m.drive(w)
	w.Step()
	return true
}
