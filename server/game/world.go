// Package game is the game world, usable in-process: no sockets, no wall clock
// and no goroutines. Make Rules once, then any number of worlds from them.
// The same rules, options and inputs give the same match on every CPU.
package game

import (
	"fmt"
	"strings"
	"time"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/internal/record/journal"
)

// Options are the settings of one world. The zero value plays by the rules.
type Options struct {
	// Seed fixes every random draw.
	Seed uint64
	// Spawn names a kind to put on the screen at once, and again whenever none is left.
	// A Design's own stages then run only if Wave is set.
	Spawn string
	// Wave, if above 0, is the number of the first wave, which begins at once.
	Wave int
	// Invulnerable ships take no damage.
	Invulnerable bool
	// Choices sets the game's options, as in "difficulty=Easy,stage=2". Any that it
	// leaves out has its default. See choice.Option.
	Choices string `json:",omitempty"`
	// FirstTick and FirstEntityID start the two counters, which wrap.
	FirstTick, FirstEntityID uint32

	_ struct{}
}

// maxFirstWave keeps the wave's number within an event's value.
const maxFirstWave = 1_000_000

// A World is one match. It belongs to one goroutine at a time.
type World struct {
	door
	rules   *Rules
	options Options
	engine  *ecs.World
	game    *rules.Game
	seats   []seat // by player id - 1
	fired   ecs.Entity
}

type door = journal.Door

// New returns a world with no players, at normal speed.
func New(r *Rules, o Options) (*World, error) {
	if err := r.check(o); err != nil {
		return nil, err
	}
	config := ecs.Config{Seed: o.Seed, FirstTick: o.FirstTick, FirstEntityID: o.FirstEntityID, Tune: r.sheet.Fill}
	engine, err := ecs.New(config, r.base, r.plugins...)
	if err != nil {
		return nil, err
	}
	w := &World{
		rules: r, engine: engine, game: rules.Of(engine), seats: make([]seat, r.catalogue.Seats),
	}
	if err := w.configure(o); err != nil {
		return nil, err
	}
	w.game.Choices.Show()
	w.door = journal.NewDoor(w.checkInput, w.applyInput)
	return w, nil
}

func (r *Rules) check(o Options) error {
	if o.Wave < 0 || o.Wave > maxFirstWave {
		return fmt.Errorf("the first wave is %d, and must be 1 to %d", o.Wave, maxFirstWave)
	}
	if o.Spawn == "" {
		return nil
	}
	var names []string
	for _, k := range r.catalogue.Kinds {
		if k.Role == wire.RoleEnemy || k.Role == wire.RoleOther {
			if k.Name == o.Spawn {
				return nil
			}
			names = append(names, k.Name)
		}
	}
	return fmt.Errorf("there is no kind %q to spawn: choose from %s", o.Spawn, strings.Join(names, ", "))
}

// Rules returns the rules that the world was made from.
func (w *World) Rules() *Rules { return w.rules }

// Options returns the options that the world was made with.
func (w *World) Options() Options { return w.options }

// Engine returns the world's ECS, for tests and tools: systems.Of and enemy.Get
// reach into it, and ecs.Events gives this tick's events in full, such as
// systems.EnemyDestroyed. A replay does not record changes made this way.
func (w *World) Engine() *ecs.World { return w.engine }

// Step runs one whole tick.
func (w *World) Step() { w.engine.Step() }

// StepTimed is Step, and tells took how long each system ran by the clock now.
func (w *World) StepTimed(now func() time.Duration, took func(system string, d time.Duration)) {
	w.engine.StepTimed(now, took)
}

// StepStages runs a tick of the given stages only, in their usual order.
// ecs.Snapshot, which removes what has left the field, always runs.
func (w *World) StepStages(stages ...ecs.Stage) {
	mask := 0
	for _, s := range stages {
		mask |= 1 << s & allStages
	}
	w.mustApply(journal.Input{Op: journal.Stages, Value: mask})
}

// Running returns the name of the system that is running or that panicked, or
// "". It alone may be called from any goroutine.
func (w *World) Running() string { return w.engine.Running() }

// The game speeds, in percent.
const (
	MinSpeed    = 50
	NormalSpeed = 100
	MaxSpeed    = 200
)

// SetSpeed sets the game speed, clamped to MinSpeed and MaxSpeed.
func (w *World) SetSpeed(percent int) {
	percent = min(max(percent, MinSpeed), MaxSpeed)
	if percent != w.Speed() {
		w.mustApply(journal.Input{Op: journal.Speed, Value: percent})
	}
}

// Speed returns the game speed in percent, which is also the game time of a tick.
func (w *World) Speed() int { return int(w.engine.Delta()) }

// SpeedMultiplier returns the game speed as a ratio.
func (w *World) SpeedMultiplier() fixed.Ratio { return fixed.Ratio(w.Speed()) * fixed.Percent }

// Tick returns the number of the last tick run: Options.FirstTick before any.
func (w *World) Tick() uint32 { return w.engine.Tick() }

// Wave returns the number of the latest wave, or 0 before the first.
func (w *World) Wave() int { return w.game.Waves.Latest() }

// Over reports whether the match has been won or lost.
func (w *World) Over() bool { return w.game.Ending.Over() }

// Won reports whether the match has ended as won.
func (w *World) Won() bool { return w.game.Ending.Won() }

// Hash digests the whole state, plugins' included. To be sure that two worlds
// have the same future, compare their Digest.
func (w *World) Hash() uint64 { return w.engine.Hash() }

// Events returns the last tick's events for clients, valid until the next tick.
func (w *World) Events() []wire.Event { return w.game.Events.ForClients() }

// Snapshot appends every thing on the field to dst, in no stated order.
// It allocates nothing if dst has room.
func (w *World) Snapshot(dst []wire.Entity) []wire.Entity { return w.game.Scene.Entities(dst) }

// Readings returns the gauges, and the banner, backdrop and music that are current.
func (w *World) Readings() wire.Readings { return w.game.Readouts.Readings() }

// Missile looks a player's or an enemy's missile up by its id.
func (w *World) Missile(id uint32) (wire.Entity, bool) {
	for _, e := range w.Snapshot(nil) {
		if e.ID == id {
			if role := w.rules.catalogue.Kinds[e.Kind].Role; role == wire.RolePlayerMissile || role == wire.RoleEnemyMissile {
				return e, true
			}
		}
	}
	return wire.Entity{}, false
}
