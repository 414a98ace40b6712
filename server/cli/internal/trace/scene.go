package trace

import (
	"fmt"
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/ship"
)

// A scene is a world with the subject of a trace in it.
type scene struct {
	Options
	world *game.World
	game  *systems.Game
	enemy ecs.Entity // if that is the subject
	now   fixed.Duration
}

const (
	player = 1
	// burst is how long a weapon is fired.
	burst = fixed.Second
)

func newScene(w *game.World, o Options) (*scene, error) {
	s := &scene{Options: o, world: w, game: systems.Of(w.Engine())}
	rules.Of(w.Engine()).Collisions.Disable()
	w.SetSpeed(o.Speed)
	if _, err := w.AddPlayer(player); err != nil {
		return nil, err
	}
	own, _ := ship.Get(w.Engine(), player)
	own.Pos = o.Ship
	switch {
	case o.Weapon != nil:
		o.Weapon.Arm(own, o.Level)
		for left := ship.LoadoutDelay; left > 0; left -= w.Engine().Delta() { // the change of weapon takes that long
			s.game.SetNextWave(fixed.Second)
			w.Step()
		}
	case o.Stage == 0:
		return s, s.placeEnemy()
	}
	return s, nil
}

func (s *scene) placeEnemy() error {
	g, kind := s.game, s.game.Kind(s.Kind)
	at := kind.Birthplace(g.Across(g.View().Size().Sub(kind.Size())) / 2)
	if s.X != nil {
		at.X = *s.X
	}
	if s.Y != nil {
		at.Y = *s.Y
	}
	e, ok := kind.SpawnWith(at, func(e ecs.Entity) {
		if flight := g.Flight.Get(e); flight != nil {
			flight.Phase = s.Phase
			if s.FirstShot != nil {
				flight.Reload = *s.FirstShot
			}
		}
	})
	if !ok {
		return fmt.Errorf("the %s was removed at its birth", s.Kind)
	}
	if hull := g.Hull.Get(e); hull != nil && s.Health > 0 {
		hull.Health = max(fixed.Scale(hull.Health, s.Health), 1)
	}
	s.enemy = e
	return nil
}

// running reports whether the subject itself is still at work.
func (s *scene) running() bool {
	switch {
	case s.Weapon != nil:
		return s.now < burst
	case s.Stage > 0:
		return !s.overtaken()
	}
	return s.world.Engine().Alive(s.enemy)
}

// overtaken reports whether a stage has given way to the next, or ended the match.
func (s *scene) overtaken() bool { return s.Stage > 0 && (s.game.Wave() > s.Stage || s.game.Over()) }

// step runs a tick, and reports whether it killed the enemy.
func (s *scene) step() (killed bool) {
	g := s.game
	if s.Stage == 0 {
		g.SetNextWave(fixed.Second) // no wave comes, but what the enemy schedules does
	}
	if s.Weapon != nil {
		own, _ := g.Ship(player)
		own.Keys = 0
		if s.running() {
			own.Keys = wire.Shoot
		}
	}
	for _, e := range s.dueToDie() {
		if hull := g.Hull.Get(e); hull != nil {
			hull.Health, killed = 0, e == s.enemy // so that no shield saves it
			g.Damage(e, 0, player)
		}
	}
	s.world.Step()
	s.now += s.world.Engine().Delta()
	return killed
}

// dueToDie returns the enemies that have reached the age of Kill, oldest first.
func (s *scene) dueToDie() (enemies []ecs.Entity) {
	switch {
	case s.Kill == nil:
	case s.Stage > 0:
		for e, flight := range s.game.Flight.All() {
			if flight.Age >= *s.Kill {
				enemies = append(enemies, e)
			}
		}
		slices.SortFunc(enemies, ecs.Entity.Compare)
	case s.now >= *s.Kill:
		enemies = append(enemies, s.enemy)
	}
	return enemies
}

// sortOf returns the sort of a kind, of which one at least has been born.
func (s *scene) sortOf(kind uint16) sort {
	k := s.game.Kinds()[kind]
	switch {
	case k.Role() != wire.RoleEnemyMissile && k.Role() != wire.RolePlayerMissile:
		return flyer
	case has(k, s.game.Missile):
		return missile
	case has(k, s.game.Barrier): // a wall
		return flyer
	}
	return beam
}

func has[T any](k *systems.Kind, c ecs.Component[T]) bool {
	return slices.ContainsFunc(k.Tables(), func(t *ecs.Table) bool { return c.Column(t) != nil })
}
