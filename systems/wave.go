package systems

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/rules"
)

// A Script fills a wave, by calling Game.Schedule.
type Script = rules.Script

// Wave returns the number of the latest wave, or 0 before the first.
func (g *Game) Wave() int { return g.rules.Waves.Latest() }

// Schedule spawns a kind at pos after a delay. If kind is nil, one is then drawn
// by weight. What is scheduled counts towards the entity limit, and is dropped
// if its kind is at its MaxAlive when it is due.
func (g *Game) Schedule(kind *Kind, pos fixed.Vec, delay fixed.Duration) {
	g.rules.Waves.Schedule(kind, pos, delay)
}

// ScriptWave has a script fill one wave, in place of the director. To write
// the wave as steps, declare a stage.Wave.
func (g *Game) ScriptWave(wave int, script Script) { g.rules.Waves.SetScript(wave, script) }

// DirectWaves replaces the director, which fills every wave that has no script.
// A game has one. To add to any wave, call Schedule on the event WaveBegan.
// For a game of stages, declare a stage.Campaign.
func (g *Game) DirectWaves(director Script) { g.rules.Waves.SetDirector(director) }

// SetNextWave sets the time until the next wave. A script may call it to set
// the pace, and a boss on every tick to hold the next wave back.
func (g *Game) SetNextWave(in fixed.Duration) { g.rules.Waves.SetNext(in) }

// StandardWave is the built-in director, for a Script that adds to it.
func (g *Game) StandardWave(wave int, rng *ecs.Rand) { g.rules.Waves.Standard(wave, rng) }
