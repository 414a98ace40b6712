package hud_test

import (
	"testing"

	"github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/hud"
)

func TestTheTallyCountsForEachPlayer(t *testing.T) {
	a := gametest.New(t, 2, "", hud.Tally)
	a.Run(1)
	g := systems.Of(a.Engine())
	g.Damage(a.Spawn("basic", 900, 100), 1000, 2)
	g.Damage(a.Spawn("basic", 900, 300), 1000, 2)
	g.Damage(a.Spawn("basic", 900, 500), 1000, 0)
	a.Spawn("basic", -5000, 500) // it escapes
	g.Damage(a.Player(1).Entity, 10, 0)
	a.Run(1)
	g.Damage(a.Player(1).Entity, 1000, 0)
	a.Run(118)
	for name, want := range map[string][2]int32{"kills": {0, 2}, "hits": {2, 0}, "deaths": {1, 0}} {
		got := shown(a, "gauge-tally-"+name)
		gametest.Equal(t, name, [2]int32{got[1], got[2]}, want)
	}
	gametest.Equal(t, "the seconds", shown(a, "gauge-tally-time")[0], 2)
}
