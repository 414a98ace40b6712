package standings

import (
	"testing"

	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems"
)

func TestTheTotalOutlastsAnyNumberOfLeavers(t *testing.T) {
	rules, err := game.NewRules()
	if err != nil {
		t.Fatal(err)
	}
	world, err := game.New(rules, game.Options{Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	var table Table
	unnamed := func(wire.PlayerID) string { return "" }
	for score := range 201 {
		id, _ := world.AddPlayer(1)
		ship, _ := systems.Of(world.Engine()).Ship(id)
		ship.Score = score
		table.Leave(world, unnamed, id, "")
		_ = world.RemovePlayer(id)
	}
	table.End(world, unnamed)
	s := table.Standings(1)
	best := wire.Standing{Name: "Pilot 1", Skin: 1, Score: 200}
	if s.Total() != 20_100 || len(s.Rows) != maxLeavers+1 || s.Rows[0] != best || s.Outcome != wire.Stopped {
		t.Errorf("total %d in %+v", s.Total(), s)
	}
}
