package systems

import (
	"fmt"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
)

// A Script fills a wave, by calling Game.Schedule.
type Script func(wave int, rng *ecs.Rand)

// waves keeps the time between waves, and has each filled when it begins.
type waves struct {
	*waveClock
	game     *Game
	director Script
	scripts  map[int]Script
	arrivals arrivals
	off      bool // there are no standard waves
}

type waveClock struct {
	Number int
	Next   fixed.Duration // until the next wave
}

func (v *waves) install(g *Game) {
	v.game, v.waveClock = g, ecs.State[waveClock](g.world)
	v.Next = g.tuning.waves.First
	v.arrivals.install(g)
}

func (v *waves) run(rng *ecs.Rand) {
	g := v.game
	if g.ship.Count() == 0 {
		return
	}
	v.arrivals.countDown()
	if !v.off || v.staged() {
		v.Next -= g.world.Delta()
		if v.Next <= 0 {
			v.begin(rng)
		}
	}
	v.arrivals.spawnDue(rng)
	if g.options.Spawn != "" {
		if k := g.Kind(g.options.Spawn); k.Count() == 0 {
			k.Spawn(fixed.Vec{X: g.Field().X - k.Size().X, Y: (g.Field().Y - k.Size().Y) / 2})
		}
	}
}

// staged reports whether a game without the built-in waves has one of its own
// to come. Its stages would wait for a kind that is spawned for ever, so that
// comes alone unless a stage is asked for too.
func (v *waves) staged() bool {
	o := &v.game.options
	return (v.director != nil || v.scripts[v.Number+1] != nil) && (o.Spawn == "" || o.Wave > 0)
}

func (v *waves) begin(rng *ecs.Rand) {
	g, t := v.game, &v.game.tuning.waves
	v.Number++
	v.Next += ecs.Between(rng, t.MinInterval, t.MaxInterval)
	g.revive()
	g.events.wave.Emit(WaveBegan{Wave: v.Number})
	g.send(wire.Event{Name: wire.EventWave, Value: int32(v.Number)})
	switch script := v.scripts[v.Number]; {
	case script != nil:
		script(v.Number, rng)
	case v.director != nil:
		v.director(v.Number, rng)
	default:
		g.StandardWave(v.Number, rng)
	}
}

// Wave returns the number of the latest wave, or 0 before the first.
func (g *Game) Wave() int { return g.waves.Number }

// ScriptWave has a script fill one wave, in place of the director. To write
// the wave as steps, declare a stage.Wave.
func (g *Game) ScriptWave(wave int, script Script) {
	if wave < 1 || script == nil {
		panic(fmt.Errorf("wave %d cannot take this script: waves count from 1, and a script is not nil", wave))
	}
	if g.waves.scripts[wave] != nil {
		panic(fmt.Errorf("wave %d cannot take this script: it has one already", wave))
	}
	if g.waves.scripts == nil {
		g.waves.scripts = map[int]Script{}
	}
	g.waves.scripts[wave] = script
}

// DirectWaves replaces the director, which fills every wave that has no script.
// A game has one. To add to any wave, call Schedule on the event WaveBegan.
// For a game of stages, declare a stage.Campaign.
func (g *Game) DirectWaves(director Script) {
	if g.waves.director != nil {
		panic("another plugin directs the waves already; to add to them, call Schedule on the event WaveBegan")
	}
	g.waves.director = director
}

// SetNextWave sets the time until the next wave. A script may call it to set
// the pace, and a boss on every tick to hold the next wave back.
func (g *Game) SetNextWave(in fixed.Duration) { g.waves.Next = in }

// Birthplace returns where an enemy of height y is born: just right of the field.
func (g *Game) Birthplace(y fixed.Length) fixed.Vec {
	return fixed.Vec{X: g.Field().X + g.tuning.waves.Lead, Y: y}
}

// StandardWave is the built-in director, for a Script that adds to it.
func (g *Game) StandardWave(wave int, rng *ecs.Rand) {
	t := &g.tuning.waves
	n := ecs.Between(rng, t.MinCount, t.MaxCount) + int(min(fixed.Scale(int64(wave-1), t.Growth), int64(g.tuning.game.EntityLimit)))
	var delay fixed.Duration
	for k := 1; k <= n; k++ {
		y := t.Top + (t.Bottom-t.Top)*fixed.Length(k)/fixed.Length(n+1) + ecs.Between(rng, -t.Jitter, t.Jitter)
		g.Schedule(nil, g.Birthplace(min(max(y, t.Top), t.Bottom)), delay)
		delay += ecs.Between(rng, t.MinDelay, t.MaxDelay)
	}
}
