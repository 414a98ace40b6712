// Package enemytest tests kinds of enemy, and other plugins, with no network
// and no clock. Check tries a kind for the faults that any kind can have. An
// Arena is for testing what makes it special.
package enemytest

import (
	"cmp"
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/suggest"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/enemy"
	"github.com/sortie-engine/sortie/systems/ship"
	"github.com/sortie-engine/sortie/systems/weapon"
)

// An Arena is a real match that a test steps. It has one ship, which holds
// still at (100, 100), and no waves. What goes wrong in it fails the test.
type Arena struct {
	// World is the match, for what the arena has no method for: more players,
	// events, the state hash. Step it through the arena.
	World *game.World

	t            testing.TB
	game         *systems.Game
	waves        bool
	shots, fired []Shot
}

// Options are the settings of an arena. The zero value is that of New.
type Options struct {
	Seed uint64
	// Speed is the game speed in percent: 100 if zero.
	Speed int
	// Tuning is the text of a tuning file.
	Tuning string
	// Wave, if above 0, turns waves on, and begins with that one at once.
	Wave int
	// Invulnerable ships take no damage.
	Invulnerable bool
	// Choices sets the game's options, as in "difficulty=Easy,stage=2".
	Choices string

	_ struct{}
}

// New returns an arena with the built-in game and the given plugins.
func New(t testing.TB, plugins ...ecs.Plugin) *Arena {
	t.Helper()
	return NewWith(t, Options{}, plugins...)
}

// NewWith is New with options.
func NewWith(t testing.TB, o Options, plugins ...ecs.Plugin) *Arena {
	t.Helper()
	rules, err := game.NewRules(plugins...)
	must(t, err)
	rules, err = rules.Tune([]byte(o.Tuning))
	must(t, err)
	w, err := game.New(rules, game.Options{Seed: o.Seed, Wave: o.Wave, Invulnerable: o.Invulnerable, Choices: o.Choices})
	must(t, err)
	speed := cmp.Or(o.Speed, game.NormalSpeed)
	if w.SetSpeed(speed); w.Speed() != speed {
		t.Fatalf("the Speed is %d, and must be %d to %d", speed, game.MinSpeed, game.MaxSpeed)
	}
	_, err = w.AddPlayer(1)
	must(t, err)
	return &Arena{World: w, t: t, game: systems.Of(w.Engine()), waves: o.Wave > 0}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

// Game returns the game, as a plugin sees it.
func (a *Arena) Game() *systems.Game { return a.game }

// Ship returns the ship, to read or to change, as in a.Ship().Pos = fixed.Pixels(200, 800).
// It is valid until the next step.
func (a *Arena) Ship() systems.Ship {
	a.t.Helper()
	s, ok := a.game.Ship(1)
	if !ok {
		a.t.Fatalf("the ship is gone")
	}
	return s
}

// Hold has the player hold these keys, and no others, from the next tick on.
func (a *Arena) Hold(keys wire.Keys) {
	a.t.Helper()
	a.HoldInput(wire.Input{Keys: keys})
}

// HoldInput is Hold with a stick and an aim, for a game whose Controls have them.
func (a *Arena) HoldInput(in wire.Input) {
	a.t.Helper()
	seq, _ := a.World.LastSeq(1)
	must(a.t, a.World.ApplyInput(1, in, seq+1))
}

// Arm gives the ship a weapon at a level from 1, and steps until it is ready.
func (a *Arena) Arm(k *weapon.Kind, level int) {
	a.t.Helper()
	s, _ := ship.Get(a.World.Engine(), a.Ship().Player)
	k.Arm(s, level)
	a.Run(ship.LoadoutDelay)
}

// Spawn makes one of the named kind, with its top-left corner at pos.
func (a *Arena) Spawn(kind string, pos fixed.Vec) ecs.Entity {
	a.t.Helper()
	e, ok := a.kind(kind).Spawn(pos)
	if !ok {
		a.t.Fatalf("no %s was born: it is at its MaxAlive or the entity limit, or its Born hook removed it", kind)
	}
	a.settle()
	return e
}

func (a *Arena) kind(name string) *systems.Kind {
	a.t.Helper()
	var names []string
	for _, k := range a.game.Kinds() {
		if k.Name() == name {
			return k
		}
		names = append(names, k.Name())
	}
	if near, ok := suggest.Nearest(name, names); ok {
		a.t.Fatalf("there is no kind %q: did you mean %q? If not, pass its plugin to the arena", name, near)
	}
	a.t.Fatalf("there is no kind %q: pass its plugin to the arena", name)
	return nil
}

// Alive reports whether e is still there.
func (a *Arena) Alive(e ecs.Entity) bool { return a.World.Engine().Alive(e) }

// Enemy returns a living enemy as its hooks see it, to read or to change. It is
// valid until the next step, spawn or hit. For its state, see enemy.StateOf.
func (a *Arena) Enemy(e ecs.Entity) enemy.Enemy {
	a.t.Helper()
	found, ok := enemy.Get(a.World.Engine(), e)
	if !ok {
		a.t.Fatalf("in tick %d, entity %d is gone or is no enemy", a.World.Tick(), e.ID())
	}
	return found
}

// Hit has the player hit a living enemy, by way of its Hit hook.
func (a *Arena) Hit(e ecs.Entity, damage int) {
	a.t.Helper()
	a.game.Damage(a.Enemy(e).Entity, damage, 1)
	a.settle()
}

// Kill has the player kill a living enemy, whatever its Hit hook would say.
func (a *Arena) Kill(e ecs.Entity) {
	a.t.Helper()
	a.Enemy(e).Health = 0
	a.Hit(e, 0)
}

// Step runs one tick.
func (a *Arena) Step() {
	if !a.waves {
		holdWaves(a.game)
	}
	a.World.Step()
	a.settle()
}

// holdWaves puts the next wave off, and lets what a plugin schedules arrive.
func holdWaves(g *systems.Game) { g.SetNextWave(fixed.Second) }

// Run steps until the game time d has passed.
func (a *Arena) Run(d fixed.Duration) {
	for ; d > 0; d -= a.World.Engine().Delta() {
		a.Step()
	}
}

// RunUntil steps until done reports true, and returns the game time that took.
// The test fails if it takes more than limit.
func (a *Arena) RunUntil(limit fixed.Duration, done func() bool) (took fixed.Duration) {
	a.t.Helper()
	for ; !done(); took += a.World.Engine().Delta() {
		if took >= limit {
			hint := "; no wave or stage runs in an arena without Options.Wave"
			if a.waves {
				hint = ""
			}
			a.t.Fatalf("still waiting after %g s of game time%s", limit.Seconds(), hint)
		}
		a.Step()
	}
	return took
}
