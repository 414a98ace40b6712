// Package enemy is the kit for making enemies. A Kind is a plugin: declare one,
// pass it to the program's main, and it spawns in waves, collides, scores, syncs
// and draws. The five built-in kinds are written with it. docs/enemies.md is the guide.
package enemy

import (
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems/script"
)

// A Look says how to draw an enemy: a shape or a small sprite, and a colour.
type Look = wire.Look

// A Kind declares a sort of enemy, and a pointer to it is a plugin. Name, Looks and
// either Health or Phases are required. Every number can be tuned under [enemy.NAME].
//
// S is the state that each enemy of the kind keeps: a struct of integers,
// booleans, units of package fixed and ecs.Entity references, or struct{}.
type Kind[S any] struct {
	// Name is 1 to 32 lower-case letters, digits, '-' and '_', starting with a letter.
	Name string
	// Version is recorded in replays. Raise it when the kind plays differently.
	Version int
	// Needs lists the kinds that this one spawns, and any other plugin it relies on.
	Needs []ecs.Plugin

	// Looks is indexed by an enemy's Look, which starts as 0.
	Looks []Look
	// Size is the box that collides: 40 × 40 px if zero.
	Size   fixed.Vec
	Health int
	// HealthPerPlayer is added to Health for each player in the match at its
	// birth. The engine tells clients the sum in the enemy's Values[wire.ValueFullHealth],
	// so such a kind, and a Boss, must not use that element for anything else.
	HealthPerPlayer int
	// Boss, unless empty, labels a bar across the field that shows its health. Several
	// of one kind share the bar, and of several kinds the one with most Health has it.
	// In a program with no game.Design and no Boss, any enemy with 300 health gets it.
	Boss string
	// Score goes to the player who kills one.
	Score int
	// Speed is that of a newborn, backwards: to the left, unless the game has another Forward.
	Speed fixed.Speed
	// Unclamped lets it fly off the sides of the field, which as a rule are its top and bottom.
	Unclamped bool
	// Spacing, unless zero, is the distance that it keeps between its centre and that
	// of every other enemy with a Spacing: 4 to 1,000 px. Two that differ keep the mean,
	// and the one with less makes way. It is soft: a crowd that presses on is about a
	// tenth closer, and one at rest as much looser.
	Spacing fixed.Length

	// ShotEvery is the time between volleys. If it is zero, Fire is never due.
	ShotEvery fixed.Duration
	// ShotSpeed is the speed of its missiles: 400 px/s if zero.
	ShotSpeed fixed.Speed

	// FromWave is the first wave that may draw the kind.
	FromWave int
	// Weight is its share of the draw; the built-in kinds total 100. With none
	// it appears only when it is spawned or scheduled.
	Weight int
	// MaxAlive, unless zero, caps how many live at once.
	MaxAlive int

	// State is what each enemy's state starts as. Its exported fields that are
	// tagged as for ecs.Tune can be tuned too.
	State S

	// Script is what each enemy does in order, from the tick after its birth.
	// In a tick it runs after Move and Fire. It brings the kinds that it names.
	Script script.Step
	// Phases are fought in turn, beside the Script, and the end of the last kills it.
	// A kind with Phases needs a Boss, leaves its own Health out, and gives up its
	// Values. Health, FullHealth and script.HealthBelow then go by the present phase.
	Phases []Phase

	// The hooks, all optional. They keep what they remember in s, and nowhere else.

	// Born runs at birth. It may move the enemy to another birthplace.
	Born func(e Enemy, s *S)
	// Move runs on every tick, after the enemy has aged and moved by its
	// Velocity, and before it is clamped.
	Move func(e Enemy, s *S)
	// Fire runs when a volley is due and the enemy is on the screen. Without it
	// a volley is one missile, backwards.
	Fire func(e Enemy, s *S)
	// Hit runs before a hit takes effect, and returns the damage to take.
	Hit func(e Enemy, s *S, hit Hit) (damage int)
	// Died runs when the enemy is killed, but not when it escapes or is removed.
	Died func(e Enemy, s *S)

	// builtin kinds are drawn for a game that flies to the right, and turned for
	// any other. fit scales the places in their State to its field.
	builtin bool
	fit     func(s *S, f *rules.Field)
}

// A Hit is a blow about to land.
type Hit struct {
	Damage int
	// Player dealt it, unless it is 0.
	Player wire.PlayerID
}

// Info implements ecs.Plugin.
func (k *Kind[S]) Info() ecs.PluginInfo {
	needs := slices.Concat(k.Needs, k.script().Needs())
	if k.Spacing != 0 {
		needs = append(needs, rules.CrowdsPlugin)
	}
	return ecs.PluginInfo{Name: k.Name, Version: k.Version, Needs: needs}
}

// StateOf returns an enemy's state, as in StateOf[hiveState](parent), or nil if
// the enemy is gone or its state is not an S. It is a function and no method of
// Kind because Go does not let a Kind's hooks name the variable that holds it.
func StateOf[S any](e Enemy) *S {
	if e.installed == nil {
		return nil
	}
	if states, ok := e.installed.state.(ecs.Component[S]); ok {
		return states.Get(e.Entity)
	}
	return nil
}

// Builtin returns the five built-in kinds. A game has them unless its game.Design leaves them out.
func Builtin() []ecs.Plugin { return []ecs.Plugin{basic, tracker, zigzag, fast, bomber} }
