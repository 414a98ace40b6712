package game_test

import (
	"fmt"
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/internal/record/journal"
)

func TestOlderKeysNeverOverrideNewerAcrossTheWrap(t *testing.T) {
	a := gt.New(t, 1, "")
	for _, c := range []struct {
		keys, want wire.Keys
		seq, last  uint16
	}{
		{wire.Up, wire.Up, 65534, 65534},
		{wire.Down, wire.Up, 65533, 65534},
		{wire.Left, wire.Left, 1, 1},
		{wire.Right, wire.Left, 65535, 1},
		{wire.Left, wire.Left, 2, 2},
	} {
		gt.Must(t, a.ApplyKeys(1, c.keys, c.seq))
		ship, _ := a.Ship(1)
		gt.Equal(t, "the keys", ship.Keys, c.want)
		gt.Equal(t, "the last applied", fmt.Sprint(a.LastSeq(1)), fmt.Sprint(c.last, true))
	}
}

func TestSkinsAre1To6(t *testing.T) {
	a := gt.New(t, 1, "")
	gt.Must(t, a.SetSkin(1, 6))
	gt.Says(t, a.SetSkin(1, 0), "must be 1 to 6")
	gt.Says(t, a.SetSkin(1, 7), "must be 1 to 6")
	gt.Equal(t, "the skin that players see", a.All("ship")[0].Look, 6)
}

func TestFireAndLookAMissileUp(t *testing.T) {
	a := gt.New(t, 2, "")
	id, err := a.Fire(2)
	gt.Must(t, err)
	missile, _ := a.Missile(id)
	gt.Equal(t, "the missile", missile, wire.Entity{ID: id, Kind: kindPlayerMissile, Look: 2, Pos: fixed.Pixels(164, 215), Step: fixed.Pixels(10, 0), Size: fixed.Pixels(16, 8), Hitbox: fixed.Pixels(16, 8)})
	_, found := a.Missile(a.Player(1).Entity.ID())
	gt.Equal(t, "finding a ship as a missile", found, false)
	a.Run(180)
	for _, id := range []uint32{id, 0} {
		_, found = a.Missile(id)
		gt.Equal(t, "finding a missile that has ended", found, false)
	}
	next, _ := a.Fire(2)
	gt.Equal(t, "the next id, which is not the old one", next, id+1)

	a.Player(2).Health = 0
	_, err = a.Fire(2)
	gt.Equal(t, "the error of the dead", err, game.ErrDead)
}

func TestTheJournalAloneRepeatsAMatch(t *testing.T) {
	a, twin := gt.New(t, 0, ""), gt.New(t, 0, "")
	ops := map[journal.Op]bool{}
	journal.Observe(a.World, func(in journal.Input) {
		ops[in.Op] = true
		gt.Must(t, journal.Apply(twin.World, in))
	})
	gt.Must(t, a.AddPlayerAs(8, 1))
	gt.Must(t, a.AddPlayerAs(9, 2))
	a.Hold(2, wire.Shoot|wire.Down)
	a.SetSpeed(150)
	gt.Must(t, a.SetSkin(2, 3))
	_, err := a.Fire(1)
	gt.Must(t, err)
	a.StepStages(ecs.Players)
	gt.Must(t, a.RemovePlayer(1))
	gt.Equal(t, "sorts of input", len(ops), 7)
	gt.Equal(t, "the twin's hash", twin.Hash(), a.Hash())
}

func TestInputsFromADamagedReplayAreRefused(t *testing.T) {
	a := gt.New(t, 1, "")
	hash := a.Hash()
	for _, in := range []journal.Input{
		{Player: 1}, {Op: 99, Player: 1}, {Op: journal.Join}, {Op: journal.Join, Player: 1}, {Op: journal.Speed, Value: 0},
		{Op: journal.Stages, Value: -1}, {Op: journal.Keys, Player: 1, Value: 1 << 16}, {Op: journal.Keys, Player: 2},
	} {
		if journal.Apply(a.World, in) == nil {
			t.Errorf("%+v was applied", in)
		}
	}
	gt.Equal(t, "the hash", a.Hash(), hash)
}
