package flow

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
)

// A savedScript is one of a save's scripts, and what has become of it.
type savedScript struct {
	name    string
	outline outline
	// today is its number in this program, from 1, or 0 if it is gone.
	today int32
	// guessed says that the save cannot tell it from others of its name.
	guessed bool
}

// carryOver gives each loaded cursor today's number of its script, and moves it
// to its place there if the script has changed.
func (m *Machine) carryOver(note []byte) (changes []string, err error) {
	names := m.savedNames
	m.savedNames = nil
	if slices.Equal(names, m.names) && (note == nil || bytes.Equal(note, m.saveOutlines())) {
		return nil, nil
	}
	var outlines map[string]outline
	if note != nil {
		if err := json.Unmarshal(note, &outlines); err != nil {
			return nil, fmt.Errorf("the outlines of its scripts are damaged: %w", err)
		}
	}
	saved := make([]savedScript, len(names))
	for i, name := range names {
		saved[i] = savedScript{name: name, outline: outlines[name]}
	}
	m.match(saved)
	reports := map[string]bool{}
	for _, in := range [...]cursors{m.ofBullets, m.own, m.given} {
		in.each(func(e ecs.Entity, p *place, words []int64) {
			if uint(p.Script-1) < uint(len(saved)) {
				reports[m.carryCursor(&saved[p.Script-1], e, p, words)] = true
			}
		})
	}
	delete(reports, "")
	return slices.Sorted(maps.Keys(reports)), nil
}

// carryCursor carries one cursor over, and returns what there is to report.
func (m *Machine) carryCursor(old *savedScript, e ecs.Entity, p *place, words []int64) string {
	if old.today == 0 {
		*p = place{}
		m.coast(e)
		return fmt.Sprintf("the script %q is gone, and what ran it goes on without", old.name)
	}
	p.Script = old.today
	name, root := m.names[old.today-1], m.scripts[old.today-1].Root
	if old.outline.sameShape(root) {
		switch {
		case old.guessed:
			return fmt.Sprintf("the scripts named %q are more or fewer, so what runs one may now run another", family(name))
		case strings.Contains(name, "/") && !old.outline.same(root):
			return fmt.Sprintf("the script %q has changed, and goes on from the same step", name)
		}
		return ""
	}
	before := slices.Clone(words)
	clear(words)
	kept := root.words <= len(words) && carry(&old.outline, before, root, words)
	p.Idle, p.Owed = 0, min(p.Owed, forever)
	if root.Steers {
		m.giveCourse(e)
	}
	if !kept {
		p.Owed = 0 // it was owed to a step that is gone
		return fmt.Sprintf("the script %q has changed where it was running, and goes on from the nearest step", name)
	}
	return fmt.Sprintf("the script %q has changed, and goes on from the same step", name)
}

// coast has an enemy whose script is gone fly on as it did. Left standing off
// the field, it would keep its stage from ever being cleared.
func (m *Machine) coast(e ecs.Entity) {
	flight, body := m.Game.Flight.Get(e), m.Game.Body.Get(e)
	if flight != nil && body != nil && m.Game.Course.Get(e) == nil {
		tick := max(fixed.Length(m.World.Delta()), 1)
		flight.Velocity = fixed.Velocity{X: fixed.Speed(body.Step.X / tick), Y: fixed.Speed(body.Step.Y / tick)}
	}
}

// family returns the name that a script asked for. Those that asked for the same
// one, such as a stage's formations of one kind, are numbered in their order.
func family(name string) string {
	name, _, _ = strings.Cut(name, "#")
	return name
}

// match finds today's number of each saved script, among those of its family.
func (m *Machine) match(saved []savedScript) {
	then, now := map[string][]*savedScript{}, map[string][]int32{}
	for i := range saved {
		name := family(saved[i].name)
		then[name] = append(then[name], &saved[i])
	}
	for i, name := range m.names {
		now[family(name)] = append(now[family(name)], int32(i+1))
	}
	for name, old := range then {
		if slices.ContainsFunc(old, func(s *savedScript) bool { return s.outline.hasNumbers() }) {
			m.matchByOutline(old, now[name])
			continue
		}
		for i, s := range old[:min(len(old), len(now[name]))] { // a save of release 2 has only their order
			s.today, s.guessed = now[name][i], len(old) != len(now[name])
		}
	}
}

func (o *outline) hasNumbers() bool {
	return o.Numbers != 0 || slices.ContainsFunc(o.Children, func(c outline) bool { return c.hasNumbers() })
}

// matchByOutline pairs the scripts that are as they were, wherever they stand
// now. Any other has been edited if a new one stands in its place.
func (m *Machine) matchByOutline(old []*savedScript, now []int32) {
	byDigest := map[uint32][]int{}
	for i, script := range now {
		o := outlineOf(m.scripts[script-1].Root)
		byDigest[o.digest()] = append(byDigest[o.digest()], i)
	}
	taken, found := make([]bool, len(now)), make([]int, len(old))
	for i, s := range old {
		digest := s.outline.digest()
		if equal := byDigest[digest]; len(equal) > 0 {
			s.today, taken[equal[0]], found[i] = now[equal[0]], true, equal[0]
			if len(equal) > 1 { // the last of several that are equal stands for any that are gone
				byDigest[digest] = equal[1:]
			}
		}
	}
	next := 0
	for i, s := range old {
		if s.today != 0 {
			next = found[i] + 1
		} else if next < len(now) && !taken[next] {
			s.today, taken[next] = now[next], true
			next++
		}
	}
}
