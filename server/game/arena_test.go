package game_test

import (
	"testing"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/enemy"
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func equal[T comparable](tb testing.TB, what string, got, want T) {
	tb.Helper()
	if got != want {
		tb.Errorf("%s is %v, want %v", what, got, want)
	}
}

func newRules(tb testing.TB, tuning string, plugins ...ecs.Plugin) *game.Rules {
	tb.Helper()
	rules, err := game.NewRules(plugins...)
	must(tb, err)
	rules, err = rules.Tune([]byte(tuning))
	must(tb, err)
	return rules
}

func newWorld(tb testing.TB, tuning string, o game.Options, plugins ...ecs.Plugin) *game.World {
	tb.Helper()
	w, err := game.New(newRules(tb, tuning, plugins...), o)
	must(tb, err)
	return w
}

func addMissile(g *systems.Game, owner wire.PlayerID, pos fixed.Vec, speed fixed.Speed) ecs.Entity {
	e, _ := g.Kinds()[kindPlayerMissile].Spawn(pos)
	g.Motion.Get(e).Velocity.X = speed
	*g.Missile.Get(e) = components.Missile{Damage: 15, Owner: owner}
	g.Display.Get(e).Look = uint8(owner)
	return e
}

const noWaves = "waves.first = 86400\n"

// An arena is a world with players, in which a test can place things.
type arena struct {
	*game.World
	tb testing.TB
	g  *systems.Game
}

func newArena(tb testing.TB, players int, tuning string, plugins ...ecs.Plugin) arena {
	tb.Helper()
	w := newWorld(tb, tuning, game.Options{Seed: 1}, plugins...)
	for i := range players {
		_, err := w.AddPlayer(game.Endpoint(100 + i))
		must(tb, err)
	}
	return arena{w, tb, systems.Of(w.Engine())}
}

func (a arena) run(ticks int) {
	for range ticks {
		a.Step()
	}
}

func (a arena) hold(id wire.PlayerID, keys wire.Keys) { must(a.tb, a.ApplyKeys(id, keys, 0)) }

func (a arena) ship(id wire.PlayerID) systems.Ship {
	s, _ := a.g.Ship(id)
	return s
}

func (a arena) spawn(kind string, x, y int) ecs.Entity {
	e, _ := a.g.Kind(kind).Spawn(fixed.Pixels(x, y))
	return e
}

func (a arena) enemy(e ecs.Entity) enemy.Enemy {
	a.tb.Helper()
	handle, ok := enemy.Get(a.Engine(), e)
	if !ok {
		a.tb.Fatalf("enemy %d is gone", e.ID())
	}
	return handle
}

func (a arena) alive(e ecs.Entity) bool { return a.Engine().Alive(e) }

func (a arena) all(kind int) (found []wire.Entity) {
	for _, e := range a.Snapshot(nil) {
		if int(e.Kind) == kind {
			found = append(found, e)
		}
	}
	return found
}

func events[T any](a arena) []T { return ecs.Events[T](a.Engine()).All() }

var box = []enemy.Look{{Shape: "box", Color: 0xffffff}}

// rock is an enemy that stands still.
var rock = &enemy.Kind[struct{}]{Name: "rock", Health: 30, Score: 7, Looks: box}
