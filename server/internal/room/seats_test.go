package room

import (
	"slices"
	"testing"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
)

func worldOf(t *testing.T, seats string) *game.World {
	t.Helper()
	rules, err := game.NewRules()
	if err == nil {
		rules, err = rules.Tune([]byte("[game]\nseats = " + seats))
	}
	if err != nil {
		t.Fatal(err)
	}
	world, err := game.New(rules, game.Options{Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	return world
}

// seated returns a spectator and then n players.
func seated(world *game.World, n int) *seats {
	var s seats
	s.add(world, 0, &proto.Hello{}, 0)
	for range n {
		s.add(world, new(vacancies).fill(world, n, false), &proto.Hello{}, 0)
	}
	return &s
}

func TestHostIsTheLongestSeatedWhoIsPresent(t *testing.T) {
	s := seated(worldOf(t, "4"), 3)
	for away, want := range []wire.PlayerID{1, 2, 3, 1} {
		s.members[away].awaySince = epoch
		if got := s.host(); got != want {
			t.Errorf("with %d players away the host is %d, want %d", away, got, want)
		}
	}
}

func TestOnlyAPlayersTokenFindsASeat(t *testing.T) {
	s := seated(worldOf(t, "4"), 2)
	if s.byToken(s.members[2].Token) != s.members[2] || s.byToken("") != nil || s.byToken("A GUESS") != nil {
		t.Error("a token found the wrong member")
	}
}

func TestSkinsRepeatOnlyWhenAllAreWorn(t *testing.T) {
	var skins []int
	for _, m := range seated(worldOf(t, "8"), 8).members[1:] {
		skins = append(skins, m.Skin)
	}
	if !slices.Equal(skins, []int{1, 2, 3, 4, 5, 6, 1, 2}) {
		t.Errorf("skins %v", skins)
	}
}

func TestPlayersKeepTheirNumbersInTheNextMatch(t *testing.T) {
	world, next := worldOf(t, "4"), worldOf(t, "2")
	s := seated(world, 2)
	s.remove(world, s.members[1])
	s.moveTo(next)
	if ship, _ := next.Ship(2); ship.Skin != 2 || next.PlayerCount() != 1 {
		t.Errorf("player 2 flies %+v", ship)
	}
}
