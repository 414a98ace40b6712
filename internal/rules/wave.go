package rules

import (
	"fmt"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
)

// A Script fills a wave, by calling Game.Schedule.
type Script func(wave int, rng *ecs.Rand)

// Waves keeps the time between waves, and has each filled when it begins.
type Waves struct {
	*waveClock
	game     *Game
	director Script
	scripts  map[int]Script
	arrivals arrivals
	last     int  // the wave whose end ends the match, or 0
	off      bool // there are no standard waves
}

type waveClock struct {
	_ struct{} `save:"systems.waveClock"`

	Number int
	Next   fixed.Duration // until the next wave
}

func (v *Waves) install(g *Game) {
	v.game, v.waveClock = g, ecs.State[waveClock](g.world)
	v.Next = g.tuning.waves.First
	v.arrivals.install(g)
}

func (v *Waves) run(rng *ecs.Rand) {
	g := v.game
	if g.Ships.kind.Count() == 0 {
		return
	}
	v.arrivals.countDown()
	if !v.off || v.staged() {
		v.Next -= g.world.Delta()
		if v.Next <= 0 && !g.Ending.final() {
			v.begin(rng)
		}
	}
	v.arrivals.spawnDue(rng)
	if g.options.Spawn != "" {
		if k := g.Kinds.Named(g.options.Spawn); k.Count() == 0 {
			room := g.Field.Screen().Sub(g.Field.TurnSize(k.Size()))
			k.Spawn(g.Field.Place(g.Field.View(), fixed.Vec{X: room.X, Y: room.Y / 2}, k.Size()))
		}
	}
}

// staged reports whether a game without the built-in waves has one of its own
// to come. Its stages would wait for a kind that is spawned for ever, so that
// comes alone unless a stage is asked for too.
func (v *Waves) staged() bool {
	o := &v.game.options
	return (v.director != nil || v.scripts[v.Number+1] != nil) && (o.Spawn == "" || o.Wave > 0)
}

func (v *Waves) begin(rng *ecs.Rand) {
	g, t := v.game, &v.game.tuning.waves
	v.Number++
	v.Next += ecs.Between(rng, t.MinInterval, t.MaxInterval)
	g.Ships.revive()
	g.Events.wave.Emit(WaveBegan{Wave: v.Number})
	g.Events.send(wire.Event{Name: wire.EventWave, Value: int32(v.Number)})
	switch script := v.scripts[v.Number]; {
	case script != nil:
		script(v.Number, rng)
	case v.director != nil:
		v.director(v.Number, rng)
	default:
		v.Standard(v.Number, rng)
	}
}

// Disable has a wave begin only if a script or a director fills it.
func (v *Waves) Disable() { v.off = true }

// SetLast says that the match ends with a wave.
func (v *Waves) SetLast(wave int) { v.last = wave }

// Last returns that wave, or 0 if the match has none.
func (v *Waves) Last() int { return v.last }

// MoreToCome reports whether another wave will begin, if the match goes on.
func (v *Waves) MoreToCome() bool {
	return (!v.off || v.staged()) && (v.last == 0 || v.Number < v.last)
}

// Latest returns the number of the latest wave, or 0 before the first.
func (v *Waves) Latest() int { return v.Number }

// SetScript has a script fill one wave, in place of the director.
func (v *Waves) SetScript(wave int, script Script) {
	if wave < 1 || script == nil {
		panic(fmt.Errorf("wave %d cannot take this script: waves count from 1, and a script is not nil", wave))
	}
	if v.scripts[wave] != nil {
		panic(fmt.Errorf("wave %d cannot take this script: it has one already", wave))
	}
	if v.scripts == nil {
		v.scripts = map[int]Script{}
	}
	v.scripts[wave] = script
}

// SetDirector replaces the director, which fills every wave that has no script.
func (v *Waves) SetDirector(director Script) {
	if v.director != nil {
		panic("another plugin directs the waves already; to add to them, call Schedule on the event WaveBegan")
	}
	v.director = director
}

// SetNext sets the time until the next wave.
func (v *Waves) SetNext(in fixed.Duration) { v.Next = in }

// Standard is the built-in director, for a Script that adds to it.
func (v *Waves) Standard(wave int, rng *ecs.Rand) {
	t := &v.game.tuning.waves
	n := ecs.Between(rng, t.MinCount, t.MaxCount) + int(min(fixed.Scale(int64(wave-1), t.Growth), int64(v.game.tuning.game.EntityLimit)))
	var delay fixed.Duration
	for k := 1; k <= n; k++ {
		y := t.Top + (t.Bottom-t.Top)*fixed.Length(k)/fixed.Length(n+1) + ecs.Between(rng, -t.Jitter, t.Jitter)
		v.Schedule(nil, v.game.Field.Birthplace(min(max(y, t.Top), t.Bottom), fixed.Vec{}), delay)
		delay += ecs.Between(rng, t.MinDelay, t.MaxDelay)
	}
}
