package enemytest

import (
	"errors"
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
)

// An origin is what brings a helper kind into a match: a parent, or else a wave.
// The zero origin spawns the kind alone.
type origin struct {
	parent string
	wave   int
	// placed stands for a script that was not seen to run: the kind is put on the field.
	placed bool
}

// A misplaced error is a fault that may come of trying a kind without its origin.
type misplaced struct{ error }

const (
	wavesSearched = 100
	// longestWait is how long a wave may take to bring a kind.
	longestWait = 300 * fixed.Second
)

// checkWhereItBelongs tries the kind alone. If it cannot live so, and no wave
// would ever draw it alone, it is judged as it really comes.
func (s subject) checkWhereItBelongs(drawn bool) error {
	err := s.check()
	if drawn || !errors.As(err, new(misplaced)) {
		return err
	}
	for _, s.origin = range s.origins() {
		if s.comes() {
			return s.check()
		}
	}
	if !s.needed {
		return err
	}
	s.origin = origin{placed: true}
	return s.check()
}

// needed reports whether a plugin needs the kind. A game.Design only lists it.
func needed(plugins []ecs.Plugin, kind string) bool {
	queue, seen := slices.Clone(plugins), map[string]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		info := queue[0].Info()
		_, lists := queue[0].(*game.Design)
		if !lists && seen[info.Name] {
			continue
		}
		if !lists && slices.ContainsFunc(info.Needs, func(p ecs.Plugin) bool { return p.Info().Name == kind }) {
			return true
		}
		seen[info.Name] = !lists
		queue = append(queue, info.Needs...)
	}
	return false
}

func (s subject) origins() (all []origin) {
	for _, k := range s.kinds {
		if k.Name != s.kind && (k.Role == wire.RoleEnemy || k.Role == wire.RoleOther) {
			all = append(all, origin{parent: k.Name})
		}
	}
	for wave := range wavesSearched {
		all = append(all, origin{wave: wave + 1})
	}
	return all
}

// comes reports whether the subject's origin brings it. A fault on the way is for a check to find.
func (s subject) comes() (came bool) {
	look := func(b *bout) error {
		came = b.came
		if came || b.waves && b.game.Wave() > s.wave && b.now > patience/2 {
			return errEnough
		}
		return nil
	}
	p := plan{speed: game.MaxSpeed, count: 3, spare: 3 * fixed.Second, missiles: someMissiles, waves: s.wave > 0}
	_ = s.fight(p, look)
	if !came && s.wave == 0 {
		p.seed, p.spare = 1, patience
		_ = s.fight(p, look)
	}
	return came
}
