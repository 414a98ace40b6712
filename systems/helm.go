package systems

import (
	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/host/seen"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems/internal/rig"
)

// helm returns what a player needs, besides the ship's place, to predict it.
func (r *gear) helm(id wire.PlayerID) (wire.Helm, bool) {
	s, ok := r.game.Ship(id)
	if !ok {
		return wire.Helm{}, false
	}
	state := r.game.fleet.rigs[id]
	h := wire.Helm{Now: r.loadout(state.Now), Due: state.Due, Reload: max(s.Reload, 0), Charge: state.Charge}
	if h.Due > 0 {
		h.Next = r.loadout(state.Next)
	}
	return h, true
}

func (r *gear) loadout(l rig.Loadout) wire.Loadout {
	told := wire.Loadout{Speed: l.Speed(r.game.tuning.ship.Speed), Weapon: int(l.Weapon)}
	if l.Weapon != 0 { // a save may have a level that the weapon has lost
		told.Level = min(max(l.Level, 1), len(r.Told.Weapons[l.Weapon-1].Levels))
	}
	return told
}

// describeRig tells every player that a ship cannot be hurt.
func describeRig(r *rig.Rig, x *seen.Extras) {
	if r.Protected > 0 {
		x[seen.ExtraProtected] = 1
	}
}

// describeBarrier lets a client hide the missiles that it sees stopped.
func describeBarrier(b *components.Barrier, x *seen.Extras) {
	if b.Friendly {
		x[seen.ExtraBarrier] |= 1
	}
	if b.Hostile {
		x[seen.ExtraBarrier] |= 2
	}
}

// describe gives an orbit's angle as it would have been at tick 0, which stays
// the same from tick to tick and so costs nothing to keep up.
func (m *attachments) describe(a *components.Attachment, x *seen.Extras) {
	x[seen.ExtraCarrier] = int64(a.Carrier.ID())
	offset := bounded(a.Offset)
	x[seen.ExtraOffsetX], x[seen.ExtraOffsetY] = int64(offset.X), int64(offset.Y)
	if a.Radius != 0 {
		w := m.game.world
		turn := a.Turn.Over(w.Delta()).Normal()
		x[seen.ExtraRadius], x[seen.ExtraTurn] = int64(min(max(a.Radius, -far), far)), int64(turn)
		x[seen.ExtraPhase] = int64((a.Angle - turn*fixed.Angle(w.Tick())).Normal())
	}
}
