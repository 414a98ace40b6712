package systems

import (
	"fmt"
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
)

// A Script fills a wave, by calling Game.Schedule.
type Script func(wave int, rng *ecs.Rand)

type waves struct {
	*waveClock
	director Script
	scripts  map[int]Script
	arrival  ecs.Component[arrival]
	arrivals *ecs.Archetype
	due      []ecs.Entity
}

type waveClock struct {
	Number int
	Next   fixed.Duration // until the next wave
}

// An arrival is an entity that players never see: an enemy yet to be born.
type arrival struct {
	In   fixed.Duration
	Pos  fixed.Vec
	Kind int `hash:"-"` // 1 + the kind's index, which a new kind shifts; or 0 to draw one on arrival
}

func (g *Game) installWaves() {
	v := &g.waves
	v.waveClock = ecs.State[waveClock](g.world)
	v.arrival = ecs.Register[arrival](g.world)
	v.arrivals = g.world.NewArchetype("(arrival)", v.arrival)
	v.Next = g.tuning.waves.First
}

// Wave returns the number of the latest wave, or 0 before the first.
func (g *Game) Wave() int { return g.waves.Number }

// ScriptWave has a script fill one wave, in place of the director.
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

// Schedule spawns a kind at pos after a delay. If kind is nil, one is then drawn
// by weight. What is scheduled counts towards the entity limit, and is dropped
// if its kind is at its MaxAlive when it is due.
func (g *Game) Schedule(kind *Kind, pos fixed.Vec, delay fixed.Duration) {
	e, ok := g.waves.arrivals.Spawn()
	if !ok {
		return
	}
	a := g.waves.arrival.Get(e)
	a.In, a.Pos = delay, pos
	if kind != nil {
		a.Kind = 1 + int(kind.index)
	}
	if delay <= 0 { // not yet in a table, but due in this tick
		g.waves.due = append(g.waves.due, e)
	}
}

func (g *Game) runWaves(rng *ecs.Rand) {
	if g.ship.Count() == 0 {
		return
	}
	v, delta := &g.waves, g.world.Delta()
	for _, t := range v.arrivals.Tables() {
		arrivals := v.arrival.Column(t)
		for i := range arrivals {
			if arrivals[i].In -= delta; arrivals[i].In <= 0 {
				v.due = append(v.due, t.Entities()[i])
			}
		}
	}
	if v.Next -= delta; v.Next <= 0 {
		g.beginWave(rng)
	}
	if len(v.due) > 0 {
		g.arrive(rng)
	}
	if g.options.Spawn != "" {
		if k := g.Kind(g.options.Spawn); k.Count() == 0 {
			k.Spawn(fixed.Vec{X: g.Field().X - k.Size().X, Y: (g.Field().Y - k.Size().Y) / 2})
		}
	}
}

func (g *Game) beginWave(rng *ecs.Rand) {
	v, t := &g.waves, &g.tuning.waves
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

// arrive spawns what is due, in the order in which it was scheduled. What a
// Born hook schedules waits for the next tick.
func (g *Game) arrive(rng *ecs.Rand) {
	v := &g.waves
	slices.SortFunc(v.due, ecs.Entity.Compare)
	for _, e := range v.due {
		a := v.arrival.Get(e)
		if a == nil { // listed twice
			continue
		}
		g.world.Remove(e)
		if a.Kind > 0 {
			g.kinds[a.Kind-1].Spawn(a.Pos)
		} else if k := g.drawKind(rng); k != nil {
			k.Spawn(a.Pos)
		}
	}
	v.due = v.due[:0]
}

// drawKind draws by weight from the kinds that are unlocked and below their cap.
func (g *Game) drawKind(rng *ecs.Rand) *Kind {
	weight := func(k *Kind) int {
		if k.breed.FromWave > g.waves.Number || k.full() {
			return 0
		}
		return k.breed.Weight
	}
	total := 0
	for _, k := range g.enemies {
		total += weight(k)
	}
	if total == 0 {
		return nil
	}
	n := ecs.Between(rng, 0, total-1)
	for _, k := range g.enemies {
		if n -= weight(k); n < 0 {
			return k
		}
	}
	return nil
}
