package e2e

import (
	"testing"

	"github.com/sortie-engine/sortie/examples/horde/hive"
	"github.com/sortie-engine/sortie/internal/gametest/storm"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/game"
)

// TestStorm flies through 2,000 bullets, half of them curving.
func TestStorm(t *testing.T) {
	t.Parallel()
	p := newTab(t)
	rules, err := game.NewRules(storm.Rings(2000))
	if err != nil {
		t.Fatal(err)
	}
	s := serveAs(t, server.Config{Rules: rules, Game: game.Options{Seed: 1, Invulnerable: true}})

	p.open(link(s.Addr())).wait(`shown("panel")`)
	p.start().key("Space", true)
	p.wait(`drawn("spark").length > 1900`)
	if !p.holds(`drawn("spark").every((f) => f.entity.trajectory && Math.cos(f.angle) * f.stepX + Math.sin(f.angle) * f.stepY < 0)`) {
		t.Error("a bullet has no course, or does not point the way that it flies")
	}
	p.save("storm")
	if n := eval[int](p, "client.meter.resyncs"); n != 0 {
		t.Errorf("the page fell out of step %d times", n)
	}
}

// TestFrameTimeOfTheHorde measures the page in the last wave of examples/horde before its boss, which is the fullest.
func TestFrameTimeOfTheHorde(t *testing.T) {
	p := newTimedTab(t)
	rules, err := game.NewRules(hive.Game)
	if err != nil {
		t.Fatal(err)
	}
	s := serveAs(t, server.Config{Rules: rules, Game: game.Options{Seed: 1, Wave: 5, Invulnerable: true}})
	p.open(link(s.Addr())).start()
	p.timeFrames(950) // of its 1,000 bugs
}
