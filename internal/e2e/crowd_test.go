package e2e

import (
	"testing"

	"github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/internal/gametest/storm"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/game"
)

// TestCrowd flies among enemies that come by dead reckoning, and bullets whose looks the page takes itself.
func TestCrowd(t *testing.T) {
	t.Parallel()
	p := newTab(t)
	rules := gametest.Rules(t, gametest.NoWaves, storm.Circling(300, true), storm.Homing(200))
	s := serveAs(t, server.Config{Rules: rules, Game: game.Options{Seed: 1, Invulnerable: true}})

	p.open(link(s.Addr())).wait(`shown("panel")`)
	p.start().key("ArrowRight", true)
	p.wait(`drawn("wasp").filter((f) => f.entity.loose).length > 250 && client.mirror.moves.newest > 40`)
	p.wait(`drawn("seeker").filter((f) => f.entity.trajectory?.row.serial > 25).length > 10`)
	p.save("crowd")
	if n := eval[int](p, "client.meter.resyncs"); n != 0 {
		t.Errorf("the page fell out of step %d times", n)
	}
}
