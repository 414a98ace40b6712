package game_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
)

func TestFourSeatsAndTheLowestFreeID(t *testing.T) {
	a := gt.New(t, 0, "")
	add := func(e game.Endpoint, want wire.PlayerID, wantErr error) {
		t.Helper()
		if id, err := a.AddPlayer(e); id != want || !errors.Is(err, wantErr) {
			t.Errorf("endpoint %d got %d, %v; want %d, %v", e, id, err, want, wantErr)
		}
	}
	add(0, 1, nil)
	add(20, 2, nil)
	add(30, 3, nil)
	add(40, 4, nil)
	add(50, 0, game.ErrFull)
	add(20, 2, nil)
	gt.Must(t, a.RemovePlayer(3))
	gt.Must(t, a.RemoveEndpoint(20))
	gt.Equal(t, "players", a.PlayerCount(), 2)
	gt.Equal(t, "ships", len(a.All("ship")), 2)
	add(50, 2, nil)

	gt.Equal(t, "the endpoints", fmt.Sprint(a.Endpoints()), "[0 50 40]")
	gt.Equal(t, "the player at 50", fmt.Sprint(a.PlayerOf(50)), "2 true")
	gt.Equal(t, "the player at 20", fmt.Sprint(a.PlayerOf(20)), "0 false")
	gt.Equal(t, "player 4's endpoint", fmt.Sprint(a.EndpointOf(4)), "40 true")
	gt.Equal(t, "player 4 being alive", a.Alive(4), true)
}

func TestAddPlayerAs(t *testing.T) {
	a := gt.New(t, 0, "")
	gt.Must(t, a.AddPlayerAs(7, 3))
	gt.Must(t, a.AddPlayerAs(7, 3))
	gt.Says(t, a.AddPlayerAs(7, 2), "player 3 already")
	gt.Says(t, a.AddPlayerAs(8, 3), "player 3 is taken")
	gt.Says(t, a.AddPlayerAs(8, 5), "not one of the 4 seats")
	gt.Equal(t, "the endpoints", fmt.Sprint(a.Endpoints()), "[7]")
}

func TestUnknownIDsGiveErrorsAndChangeNothing(t *testing.T) {
	a := gt.New(t, 1, "")
	hash := a.Hash()
	for _, id := range []wire.PlayerID{0, 2, 5, 255} {
		_, fireErr := a.Fire(id)
		for _, err := range []error{
			fireErr, a.RemovePlayer(id), a.SetSkin(id, 2), a.ApplyKeys(id, wire.Up, 1),
			a.MarkActive(id, time.Unix(1, 0)), a.RemoveEndpoint(game.Endpoint(id)),
		} {
			gt.Equal(t, "the error being ErrUnknownPlayer", errors.Is(err, game.ErrUnknownPlayer), true)
		}
		_, ship := a.Ship(id)
		_, endpoint := a.EndpointOf(id)
		_, seq := a.LastSeq(id)
		_, missile := a.Missile(uint32(id))
		gt.Equal(t, "finding anything", ship || endpoint || seq || missile || a.Alive(id), false)
	}
	gt.Equal(t, "the hash", a.Hash(), hash)
}

func TestThoseSilentForLongerThanTheTimeOutAreRemoved(t *testing.T) {
	a, start := gt.New(t, 3, ""), time.Unix(1000, 0)
	a.SetSpeed(200) // which does not scale time-outs
	silent := func(after time.Duration) string {
		return fmt.Sprintf("%d", a.RemoveSilent(start.Add(after), 5*time.Second))
	}
	gt.Must(t, a.MarkActive(1, start))
	gt.Must(t, a.MarkActive(2, start))
	gt.Equal(t, "the removed at the time-out", silent(5*time.Second), "[]")
	gt.Must(t, a.MarkActive(2, start.Add(5*time.Second)))
	gt.Equal(t, "the removed just after it", silent(5*time.Second+1), "[1]")
	gt.Equal(t, "the removed later", silent(11*time.Second), "[2 3]")
	gt.Equal(t, "ships", len(a.All("ship")), 0)
}
