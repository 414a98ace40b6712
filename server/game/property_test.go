package game_test

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/internal/net/seen"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
)

// A pair is the engine and the model, given the same inputs.
type pair struct {
	t     *testing.T
	world gt.Arena
	model *model
	rng   *ecs.Rand
	seq   uint16
}

func TestEngineEqualsModel(t *testing.T) {
	gt.Long(t)
	seen := map[string]int{}
	for seed := range uint64(10) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			p := newPair(t, seed)
			crowded := seed%4 == 0
			for tick := range 4000 {
				if p.model.lost && tick%100 == 0 { // nothing counts after the end
					p = newPair(t, seed+uint64(tick))
				}
				p.disturb()
				if crowded && tick%1000 == 0 {
					p.crowd()
				}
				p.world.Step()
				p.model.step()
				p.compare(tick)
				for _, e := range p.world.Events() {
					seen[fmt.Sprint(e.Name, " ", e.Kind)]++
				}
			}
		})
	}
	// Three events of ships and waves, and a kill of each of the five kinds.
	if !t.Failed() && len(seen) != 8 {
		t.Errorf("the matches did not exercise every rule: %v", seen)
	}
}

func newPair(t *testing.T, seed uint64) pair {
	o := game.Options{Seed: seed, FirstTick: math.MaxUint32 - 500, FirstEntityID: math.MaxUint32 - uint32(seed%10*20)}
	p := pair{t: t, world: gt.From(t, gt.Rules(t, ""), o, 0), model: newModel(seed), rng: ecs.NewRand(seed, "inputs")}
	p.model.tick, p.model.nextID = o.FirstTick, o.FirstEntityID
	return p
}

// disturb makes the changes that players and a host can make between ticks.
func (p *pair) disturb() {
	w, m := p.world, p.model
	id := wire.PlayerID(ecs.Between(p.rng, 1, 4))
	switch ship, roll := m.ships[id], ecs.Between(p.rng, 0, 999); {
	case ship == nil && roll < 20:
		m.join(id)
		gt.Must(p.t, w.AddPlayerAs(game.Endpoint(id), id))
	case ship == nil:
	case roll < 1:
		m.leave(id)
		gt.Must(p.t, w.RemovePlayer(id))
	case roll < 4:
		m.delta = ecs.Between[fixed.Duration](p.rng, 50, 200)
		w.SetSpeed(int(m.delta))
	case roll < 8:
		ship.skin = ecs.Between(p.rng, 1, 6)
		gt.Must(p.t, w.SetSkin(id, ship.skin))
	case roll < 12 && ship.health > 0:
		m.addMissile(id, ship.pos.Add(fixed.Pixels(64, 15)), 600*pps)
		_, err := w.Fire(id)
		gt.Must(p.t, err)
	case roll < 150:
		p.seq++
		ship.keys = wire.Keys(p.rng.Uint64())
		gt.Must(p.t, w.ApplyKeys(id, ship.keys, p.seq))
	}
}

// crowd adds enough enemies and missiles, on a coarse grid, for the broad phase
// to grow a tree and for hits to tie.
func (p *pair) crowd() {
	place := func() fixed.Vec { return fixed.Pixels(8*ecs.Between(p.rng, 10, 80), 8*ecs.Between(p.rng, 0, 60)) }
	for range 150 {
		kind, pos := ecs.Between(p.rng, kindBasic, kindBomber), place()
		p.model.addEnemy(kind, pos)
		p.world.Game.Kinds()[kind].Spawn(pos)
		pos = place()
		p.model.addMissile(0, pos, 600*pps)
		p.world.PlayerMissile(0, pos, 600*pps)
	}
}

func fieldsOf(entities []wire.Entity) (fields []seen.Fields) {
	for _, e := range entities {
		fields = append(fields, seen.FieldsOf(e))
	}
	return fields
}

func (p *pair) compare(tick int) {
	w, m := p.world, p.model
	got, want := fieldsOf(w.Snapshot(nil)), m.snapshot(nil)
	byID := func(a, b seen.Fields) int { return cmp.Compare(a.ID, b.ID) }
	slices.SortFunc(got, byID)
	slices.SortFunc(want, byID)
	if !slices.Equal(got, want) {
		p.t.Fatalf("tick %d: entities differ (-model +engine):\n%s", tick, gocmp.Diff(want, got))
	}
	if !slices.Equal(w.Events(), m.events) {
		p.t.Fatalf("tick %d: events differ (-model +engine):\n%s", tick, gocmp.Diff(m.events, w.Events()))
	}
	if w.Tick() != m.tick || w.Wave() != m.wave || w.Over() != m.over() {
		p.t.Fatalf("tick %d: tick, wave and over are %d, %d, %v; the model has %d, %d, %v",
			tick, w.Tick(), w.Wave(), w.Over(), m.tick, m.wave, m.over())
	}
}
