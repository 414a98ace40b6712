// Package gametest is what the tests of the rules share: a world in which a
// test can place things.
package gametest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/enemy"
)

// NoWaves is a line of tuning that puts the first wave off for a day.
const NoWaves = "waves.first = 86400\n"

// Box is the plainest of Looks.
var Box = []enemy.Look{{Shape: "box", Color: 0xffffff}}

// Rock is an enemy that stands still and never fires.
var Rock = &enemy.Kind[struct{}]{Name: "rock", Health: 30, Score: 7, Looks: Box}

// Must ends the test at an error.
func Must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// Long skips a test under -short, which "make race" gives. It is only for long
// tests that run nothing side by side, in which the race detector has nothing to find.
func Long(tb testing.TB) {
	tb.Helper()
	if testing.Short() {
		tb.Skip("it is long, and has no race to find")
	}
}

// Equal reports a value that is not the wanted one.
func Equal[T comparable](tb testing.TB, what string, got, want T) {
	tb.Helper()
	if got != want {
		tb.Errorf("%s is %v, want %v", what, got, want)
	}
}

// Says reports an error that lacks any of the wanted texts.
func Says(tb testing.TB, err error, wants ...string) {
	tb.Helper()
	for _, want := range wants {
		if !strings.Contains(fmt.Sprint(err), want) {
			tb.Errorf("the error is %q, want it to say %q", fmt.Sprint(err), want)
		}
	}
}

// Rules returns the game with the plugins, tuned.
func Rules(tb testing.TB, tuning string, plugins ...ecs.Plugin) *game.Rules {
	tb.Helper()
	rules, err := game.NewRules(plugins...)
	Must(tb, err)
	rules, err = rules.Tune([]byte(tuning))
	Must(tb, err)
	return rules
}

// An Arena is a world with its insides in reach.
type Arena struct {
	*game.World
	Game *systems.Game
	tb   testing.TB
}

// New returns an arena with no waves, and with Rock among its kinds.
func New(tb testing.TB, players int, tuning string, plugins ...ecs.Plugin) Arena {
	tb.Helper()
	return From(tb, Rules(tb, NoWaves+tuning, append(plugins, Rock)...), game.Options{Seed: 1}, players)
}

// At returns an arena under a version of the rules, whose first wave begins at once.
func At(tb testing.TB, version, players int, tuning string, plugins ...ecs.Plugin) Arena {
	tb.Helper()
	rules, err := Rules(tb, tuning, append(plugins, Rock)...).AtVersion(version)
	Must(tb, err)
	return From(tb, rules, game.Options{Seed: 1, Wave: 1}, players)
}

// From returns an arena whose players have the endpoints 101, 102 and so on.
func From(tb testing.TB, rules *game.Rules, o game.Options, players int) Arena {
	tb.Helper()
	w, err := game.New(rules, o)
	Must(tb, err)
	for i := range players {
		_, err := w.AddPlayer(game.Endpoint(101 + i))
		Must(tb, err)
	}
	return Arena{w, systems.Of(w.Engine()), tb}
}

// Run steps the world.
func (a Arena) Run(ticks int) {
	for range ticks {
		a.Step()
	}
}

// Hold sets a player's keys.
func (a Arena) Hold(id wire.PlayerID, keys wire.Keys) { Must(a.tb, a.ApplyKeys(id, keys, 0)) }

// Player returns a player's ship, to be read or changed.
func (a Arena) Player(id wire.PlayerID) systems.Ship {
	s, _ := a.Game.Ship(id)
	return s
}

// Spawn places an entity of a kind, in pixels.
func (a Arena) Spawn(kind string, x, y int) ecs.Entity {
	e, _ := a.Game.Kind(kind).Spawn(fixed.Pixels(x, y))
	return e
}

// PlayerMissile places a player's missile that flies to the right.
func (a Arena) PlayerMissile(owner wire.PlayerID, pos fixed.Vec, speed fixed.Speed) ecs.Entity {
	g := a.Game
	e, _ := g.Kind("player-missile").Spawn(pos)
	g.Motion.Get(e).Velocity.X = speed
	*g.Missile.Get(e) = components.Missile{Damage: 15, Owner: owner}
	g.Display.Get(e).Look = uint8(owner)
	return e
}

// EnemyMissile places an enemy's missile that stands still, in pixels.
func (a Arena) EnemyMissile(x, y int) ecs.Entity {
	e, _ := a.Game.FireEnemyMissile(nil, fixed.Pixels(x, y), fixed.Velocity{})
	return e
}

// Enemy returns an enemy that must be there.
func (a Arena) Enemy(e ecs.Entity) enemy.Enemy {
	a.tb.Helper()
	handle, ok := enemy.Get(a.Engine(), e)
	if !ok {
		a.tb.Fatalf("enemy %d is gone", e.ID())
	}
	return handle
}

// Has reports whether an entity is alive.
func (a Arena) Has(e ecs.Entity) bool { return a.Engine().Alive(e) }

// All returns the entities of a kind as players see them.
func (a Arena) All(kind string) (found []wire.Entity) {
	for _, e := range a.Snapshot(nil) {
		if e.Kind == a.Game.Kind(kind).Index() {
			found = append(found, e)
		}
	}
	return found
}

// Events returns the last tick's events of a type.
func Events[T any](a Arena) []T { return ecs.Events[T](a.Engine()).All() }
