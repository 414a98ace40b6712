package game_test

import (
	"testing"

	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
)

func TestTheBuiltInGameIsTheSameInEveryTickOfBothVersions(t *testing.T) {
	newest := gt.Rules(t, "")
	first, err := newest.AtVersion(1)
	gt.Must(t, err)
	o := game.Options{Seed: 1, Wave: 5, Invulnerable: true}
	old, now := gt.From(t, first, o, 2), gt.From(t, newest, o, 2)
	for tick := range 6000 {
		for _, a := range []gt.Arena{old, now} {
			a.Hold(1, wire.Left|wire.Up<<(tick/300%2))
			a.Hold(2, wire.Shoot|wire.Up<<(tick/600%4))
			a.Step()
		}
		if old.Hash() != now.Hash() {
			t.Fatalf("they differ in tick %d", tick)
		}
	}
}

func TestRulesKeepTheirVersionWhenTuned(t *testing.T) {
	newest := gt.Rules(t, "")
	first, err := newest.AtVersion(1)
	gt.Must(t, err)
	first, err = first.Tune([]byte("ship.health = 5"))
	gt.Must(t, err)
	gt.Equal(t, "the versions", [2]int{first.Version(), newest.Version()}, [2]int{1, game.RulesVersion})
	_, err = newest.AtVersion(game.RulesVersion + 1)
	gt.Says(t, err, "no rules version")
}
