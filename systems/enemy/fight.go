package enemy

import (
	"math"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems"
)

// A fight is how far a boss has come through its Phases.
type fight struct {
	Phase int
	// On says that the phase's Intro is over.
	On     bool
	Left   fixed.Duration
	Unhurt uint64 // as in wire.Fight
}

// fights is what a world's kinds with Phases have in common.
type fights struct {
	fight    ecs.Component[fight]
	damaged  *ecs.Queue[systems.PlayerDamaged]
	announce func(wire.Event)
	kinds    []*phases
}

func fightsOf(w *ecs.World) *fights {
	all := ecs.Resource[fights](w)
	if all.announce == nil {
		all.fight, all.damaged = ecs.Register[fight](w), ecs.Events[systems.PlayerDamaged](w)
		all.announce = systems.Of(w).NewEvent(wire.EventPhaseBonus)
		w.AddSystem(ecs.System{Name: "boss-phases", Stage: ecs.Snapshot, Before: []string{"departures"}, Run: func(*ecs.Rand) {
			for _, ps := range all.kinds {
				ps.run()
			}
		}})
	}
	return all
}

// phases are those of one Kind in one world, as tuned.
type phases struct {
	*installed
	*fights
	list  []Phase
	told  []wire.Phase
	total int // of their Health
}

// of returns a boss's fight, and its phase. That of a save may be one that is gone.
func (ps *phases) of(e ecs.Entity) (*fight, *Phase) {
	f := ps.fight.Get(e)
	f.Phase = min(max(f.Phase, 0), len(ps.list)-1)
	return f, &ps.list[f.Phase]
}

// enter fills the bar for a phase, whose Intro comes next.
func (ps *phases) enter(e ecs.Entity, i int) {
	p, f := &ps.list[i], ps.fight.Get(e)
	// To tune the kind's health is to scale that of every phase.
	full := int64(p.Health)*int64(min(ps.Health, math.MaxInt32))/int64(ps.total) + int64(ps.HealthPerPlayer)*int64(len(ps.game.Ships()))
	full = min(max(full, 1), math.MaxInt32)
	ps.game.Hull.Get(e).Health = int(full)
	ps.game.Display.Get(e).Values[wire.ValueFullHealth] = int32(full)
	*f = fight{Phase: i, Left: p.Limit}
	ps.show(e, f)
}

// begin ends the Intro of a phase.
func (ps *phases) begin(e ecs.Entity, i int) {
	f := ps.fight.Get(e)
	if f.Phase != i {
		ps.enter(e, i)
	}
	f.On, f.Left, f.Unhurt = true, ps.list[i].Limit, ps.living()
}

func (ps *phases) living() (players uint64) {
	for _, s := range ps.game.Ships() {
		if s.Alive() {
			players |= bitOf(s.Player)
		}
	}
	return players
}

// noteHurt takes the bonus from those who have been hurt in this tick, or have left.
func (ps *phases) noteHurt(f *fight) {
	f.Unhurt &= ps.living()
	for _, hurt := range ps.damaged.All() {
		f.Unhurt &^= bitOf(hurt.Player)
	}
}

func (ps *phases) show(e ecs.Entity, f *fight) {
	shown := wire.Fight{Phase: f.Phase, Seconds: int((f.Left + fixed.Second - 1) / fixed.Second), Unhurt: f.Unhurt}
	if !f.On {
		shown.Unhurt = math.MaxUint64
	}
	shown.Pack(&ps.game.Display.Get(e).Values)
}

// run runs the clocks, once all of a tick's damage has been dealt.
func (ps *phases) run() {
	for _, t := range ps.kind.Tables() {
		for i, e := range t.Entities() {
			if !t.Alive(i) {
				continue
			}
			f, p := ps.of(e)
			if !f.On {
				continue
			}
			ps.noteHurt(f)
			f.Left = max(f.Left-ps.world.Delta(), 0)
			ps.show(e, f)
			if p.Limit > 0 && f.Left == 0 && ps.end(e, f) {
				ps.game.Hull.Get(e).Health = 0
				ps.game.Damage(e, 0, 0)
			}
		}
	}
}

// take returns how much of some damage a boss takes: none of the blow that ends
// a phase, unless that is its last.
func (ps *phases) take(e ecs.Entity, damage int) int {
	f, p := ps.of(e)
	if !f.On { // its Hit hook has ended the phase
		return 0
	}
	if damage < ps.game.Hull.Get(e).Health {
		return damage
	}
	ps.noteHurt(f)
	for _, s := range ps.game.Ships() {
		if p.Bonus > 0 && f.Unhurt&bitOf(s.Player) != 0 && !ps.game.Over() {
			s.Score += p.Bonus
			ps.announce(wire.Event{Entity: e.ID(), Kind: ps.kind.Index(), Player: s.Player, Pos: ps.game.Body.Get(e).Center(), Value: int32(p.Bonus)})
		}
	}
	if ps.end(e, f) {
		return damage
	}
	return 0
}

// end ends a phase, and reports whether it was the last.
func (ps *phases) end(e ecs.Entity, f *fight) (last bool) {
	ps.game.ClearBullets(ps.game.Body.Get(e).Center(), math.MaxInt64)
	f.On, last = false, f.Phase == len(ps.list)-1
	if !last {
		ps.enter(e, f.Phase+1)
	}
	return last
}
