package game

import (
	"errors"
	"fmt"
	"math"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/driver"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/internal/record/journal"
	"github.com/sortie-engine/sortie/systems"
)

// Errors of a world's operations, to be tested with errors.Is.
var (
	ErrFull          = errors.New("the room is full")
	ErrUnknownPlayer = errors.New("no such player")
	ErrDead          = errors.New("the player is dead")
)

const allStages = 2<<ecs.Broadcast - 1<<ecs.Input

// checkInput trusts nothing, since an input may come from a damaged replay.
func (w *World) checkInput(in journal.Input) error {
	switch in.Op {
	case journal.Join:
		if in.Player < 1 || int(in.Player) > len(w.seats) || w.seat(in.Player) != nil {
			return fmt.Errorf("player %d is taken, or is not one of the %d seats", in.Player, len(w.seats))
		}
		return nil
	case journal.Speed:
		return within("the speed", in.Value, MinSpeed, MaxSpeed)
	case journal.Choose:
		return w.checkChoice(in)
	case journal.Stages:
		return within("the set of stages", in.Value, 0, allStages)
	}
	if w.seat(in.Player) == nil {
		return unknown(in.Player)
	}
	switch in.Op {
	case journal.Leave:
		return nil
	case journal.Keys:
		return within("the set of keys", in.Value, 0, math.MaxUint16)
	case journal.Sticks:
		_, _, err := proto.UnpackSticks(int64(in.Value))
		return err
	case journal.Skin:
		return within("the skin", in.Value, 1, systems.Skins)
	case journal.Fire:
		if !w.Alive(in.Player) {
			return ErrDead
		}
		return nil
	}
	return fmt.Errorf("unknown input %d", in.Op)
}

func unknown(id wire.PlayerID) error { return fmt.Errorf("player %d: %w", id, ErrUnknownPlayer) }

func within(what string, n, low, high int) error {
	if n < low || n > high {
		return fmt.Errorf("%s is %d, and must be %d to %d", what, n, low, high)
	}
	return nil
}

// applyInput is the only place where the outside changes the state.
func (w *World) applyInput(in journal.Input) {
	ship, hasShip := w.game.Ships.Get(in.Player) // a plugin may have removed it
	switch {
	case in.Op == journal.Join:
		w.join(in.Player, journal.StartOf(in.Value))
	case in.Op == journal.Leave:
		w.seats[in.Player-1] = seat{}
		w.game.Ships.Remove(in.Player)
	case in.Op == journal.Speed:
		driver.Of(w.engine).SetDelta(fixed.Duration(in.Value))
	case in.Op == journal.Choose:
		w.game.Choices.Take(in.Player, rules.Answer(in.Value))
	case in.Op == journal.Stages:
		w.stepStages(in.Value)
	case !hasShip:
	case in.Op == journal.Keys:
		ship.Keys = wire.Keys(in.Value)
	case in.Op == journal.Sticks:
		ship.Move, ship.Aim, _ = proto.UnpackSticks(int64(in.Value)) // checked
	case in.Op == journal.Skin:
		ship.Look = uint8(in.Value)
	case in.Op == journal.Fire:
		w.fired, _ = w.game.Missiles.FireForPlayer(ship)
		driver.Of(w.engine).Flush()
	}
}

func (w *World) stepStages(mask int) {
	stages := append(make([]ecs.Stage, 0, 1+ecs.Broadcast), ecs.Snapshot)
	for s := ecs.Input; s <= ecs.Broadcast; s++ {
		if mask&(1<<s) != 0 {
			stages = append(stages, s)
		}
	}
	w.engine.Step(stages...)
}

// mustApply applies an input that is valid by construction.
func (w *World) mustApply(in journal.Input) {
	if err := journal.Apply(w, in); err != nil {
		panic(err)
	}
}

// ApplyKeys is ApplyInput for a player who holds keys alone.
func (w *World) ApplyKeys(id wire.PlayerID, keys wire.Keys, seq uint16) error {
	return w.ApplyInput(id, wire.Input{Keys: keys}, seq)
}

// ApplyInput sets what a player holds from the next tick on. It brings each part
// into its range, and leaves out what the game's Controls have no use for.
// Sequence numbers wrap. A player's first is always accepted; after that, an input
// older than the last applied is ignored, and one as old or newer is applied.
func (w *World) ApplyInput(id wire.PlayerID, in wire.Input, seq uint16) error {
	s := w.seat(id)
	if s == nil {
		return unknown(id)
	}
	if s.sequenced && int16(seq-s.seq) < 0 {
		return nil
	}
	s.seq, s.sequenced = seq, true
	ship, ok := w.game.Ships.Get(id)
	if !ok {
		return nil
	}
	in = proto.InRange(in)
	if !w.game.Declared.Controls.Analog {
		in.Move = wire.Stick{}
	}
	if !w.game.Declared.Controls.Aim {
		in.Aim = 0
	}
	if ship.Keys&(wire.Buttons|wire.Cancel) == 0 {
		in.Keys &^= wire.Cancel // there is nothing to cancel
	}
	if in.Keys != ship.Keys {
		w.mustApply(journal.Input{Op: journal.Keys, Player: id, Value: int(in.Keys)})
	}
	if in.Move != ship.Move || in.Aim != ship.Aim {
		w.mustApply(journal.Input{Op: journal.Sticks, Player: id, Value: int(proto.PackSticks(in.Move, in.Aim))})
	}
	return nil
}

// LastSeq returns the sequence number of the keys last applied for a player,
// or false if there are none.
func (w *World) LastSeq(id wire.PlayerID) (uint16, bool) {
	if s := w.seat(id); s != nil {
		return s.seq, s.sequenced
	}
	return 0, false
}

// SetSkin sets a player's skin, from 1 to systems.Skins.
func (w *World) SetSkin(id wire.PlayerID, skin int) error {
	return journal.Apply(w, journal.Input{Op: journal.Skin, Player: id, Value: skin})
}

// Fire fires a missile for a living player at once, and returns its id. It is
// the host's own shot: unlike the SHOOT key it neither needs nor starts a reload.
func (w *World) Fire(id wire.PlayerID) (missile uint32, err error) {
	if err := journal.Apply(w, journal.Input{Op: journal.Fire, Player: id}); err != nil {
		return 0, err
	}
	if w.fired.ID() == 0 {
		return 0, errors.New("the world is at its entity limit")
	}
	return w.fired.ID(), nil
}
