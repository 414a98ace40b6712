// Package sim plays matches in-process with bots, as fast as the CPU allows,
// and tallies what happened in them.
package sim

import (
	"context"
	"fmt"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/internal/crash"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems"
)

// Options describe a match.
type Options struct {
	Rules   *game.Rules
	Game    game.Options
	Players int
	// Speed is the game speed in percent.
	Speed int
	// Ticks ends a match that is not over by then.
	Ticks int
}

// A Match is a world with a pilot in each ship.
type Match struct {
	World   *game.World
	options Options
	pilots  []*Pilot
	inputs  []uint16 // how many each pilot has made
	sight   Sight
	reads   bool // the sight needs readings
	report  *Report

	spawned   *ecs.Queue[systems.EnemySpawned]
	destroyed *ecs.Queue[systems.EnemyDestroyed]
	damaged   *ecs.Queue[systems.PlayerDamaged]
	died      *ecs.Queue[systems.PlayerDied]
}

// NewMatch returns a match that nobody has joined yet.
func NewMatch(o Options) (*Match, error) {
	w, err := game.New(o.Rules, o.Game)
	if err != nil {
		return nil, err
	}
	e := w.Engine()
	m := &Match{
		World: w, options: o, report: newReport(o, w),
		spawned: ecs.Events[systems.EnemySpawned](e), destroyed: ecs.Events[systems.EnemyDestroyed](e),
		damaged: ecs.Events[systems.PlayerDamaged](e), died: ecs.Events[systems.PlayerDied](e),
	}
	m.countOthers()
	return m, nil
}

// countOthers counts the births that have no event: of pick-ups, pods, walls and beams.
func (m *Match) countOthers() {
	g := systems.Of(m.World.Engine())
	for _, k := range g.Kinds() {
		if k.Role() != wire.RoleOther && k.Role() != wire.RoleEnemyMissile {
			continue
		}
		row := &m.report.kinds[k.Index()]
		k.OnSpawn(func(e ecs.Entity) {
			if g.Missile.Get(e) == nil {
				row.Spawned++
			}
		})
	}
}

// Play seats the pilots and plays to the end. It calls stepped, unless that is
// nil, after every tick. A plugin's panic is returned as an error.
func (m *Match) Play(ctx context.Context, stepped func()) (report *Report, err error) {
	w, r := m.World, m.report
	defer func() {
		if fault := recover(); fault != nil {
			report, err = nil, fmt.Errorf("with --seed %d, %w", m.options.Game.Seed, crash.Describe(w.Engine(), fault))
		}
	}()
	if err := m.seat(); err != nil {
		return nil, err
	}
	for ; r.Ticks < int64(m.options.Ticks) && !w.Over(); r.Ticks++ {
		if r.Ticks%reaction == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if r.Ticks%keenReaction == 0 {
			m.steer(r.Ticks)
		}
		if r.Ticks%thinkingTime == 0 {
			m.answer()
		}
		w.Step()
		m.tally()
		if stepped != nil {
			stepped()
		}
	}
	m.finish()
	return r, nil
}

func (m *Match) seat() error {
	m.World.SetSpeed(m.options.Speed)
	c := m.options.Rules.Catalogue()
	m.reads, m.inputs = needsReadings(&c), make([]uint16, m.options.Players)
	for i := range m.options.Players {
		id, err := m.World.AddPlayer(game.Endpoint(i + 1))
		if err != nil {
			return fmt.Errorf("cannot seat bot %d: %w", i+1, err)
		}
		m.pilots = append(m.pilots, NewPilot(c, id, m.options.Players, m.World.Speed(), m.options.Game.Seed))
	}
	return nil
}

func (m *Match) steer(tick int64) {
	w, looked := m.World, false
	for i, p := range m.pilots {
		if !p.Decides(tick) || !w.Alive(p.id) {
			continue
		}
		if !looked {
			var readings wire.Readings
			if m.reads {
				readings = w.Readings()
			}
			m.sight.Set(&p.catalogue, w.Tick(), w.Snapshot(m.sight.entities[:0]), readings)
			looked = true
		}
		helm, _ := w.Helm(p.id)
		m.inputs[i]++
		_ = w.ApplyInput(p.id, p.Decide(tick, &m.sight, helm), m.inputs[i]) // the player is seated
	}
}

func (m *Match) tally() {
	r := m.report
	for _, e := range m.spawned.All() {
		r.kinds[e.Kind.Index()].Spawned++
	}
	for _, e := range m.destroyed.All() {
		if e.Killed {
			r.kinds[e.Kind.Index()].Killed++
		} else {
			r.kinds[e.Kind.Index()].Escaped++
		}
	}
	for _, e := range m.damaged.All() {
		r.wave(m.World.Wave()).Damage += int64(e.Amount)
		if e.By != nil {
			r.kinds[e.By.Index()].Damage += int64(e.Amount)
		}
	}
	for _, e := range m.died.All() {
		r.wave(m.World.Wave()).Deaths++
		if e.By != nil {
			r.kinds[e.By.Index()].Deaths++
		}
	}
}

func (m *Match) finish() {
	w, r := m.World, m.report
	r.Matches, r.Hash, r.Waves = 1, Hash(w.Hash()), int64(w.Wave())
	for n := r.firstWave; n <= w.Wave(); n++ {
		r.wave(n).Reached = 1
	}
	if w.Won() {
		r.Won = 1
	} else if w.Over() {
		last := r.wave(w.Wave())
		r.Lost, last.Reached, last.Lost = 1, 1, 1
	}
	for _, p := range m.pilots {
		ship, _ := w.Ship(p.id)
		r.Score += int64(ship.Score)
	}
	r.summarise()
}
