package e2e

import (
	"strings"
	"testing"
	"time"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems/enemy"
	"github.com/sortie-engine/sortie/systems/script"
	"github.com/sortie-engine/sortie/systems/stage"
	"github.com/sortie-engine/sortie/systems/terrain"
)

func TestAShipSlidesAlongMapsWithNoCorrection(t *testing.T) {
	t.Parallel()
	needChromium(t)
	pillars := &terrain.Map{Name: "pillars", Looks: []terrain.Look{{Color: 0x406080, Sprite: []string{"#"}}}, Rows: terrain.Lines(`
		......#
		......#
		......#.........###
		......#.........###
		......#
		......#
	`)}
	floor := &terrain.Map{Name: "floor", Speed: 100 * fixed.PixelPerSecond, At: fixed.Pixels(-1920, 0), Rows: terrain.Cave(18, "", strings.Repeat("9", 200))}
	grunt := &enemy.Kind[struct{}]{
		Name: "grunt", Health: 1000, Size: fixed.Pixels(24, 24), Looks: []enemy.Look{{Shape: "diamond", Color: 0xff6644}},
		Speed: 150 * fixed.PixelPerSecond, Spacing: 28 * fixed.Pixel, Script: script.Chase(),
	}
	night := &stage.Wave{Name: "night", Number: 1, Script: script.Seq(script.Horde(grunt, 100), script.Wait(3600*fixed.Second))}
	rules := gametest.Rules(t, "", &game.Design{Name: "maps", Plugins: []ecs.Plugin{pillars, floor, night}})
	s := serveAs(t, server.Config{
		Rules: rules, BadLink: server.BadLink{Latency: 150 * time.Millisecond}, Game: game.Options{Seed: 1, Wave: 1, Invulnerable: true, FirstTick: 1<<32 - 100},
	})
	p := newTab(t)
	p.open(link(s.Addr())).start()
	p.wait(`ship && client.pilot.checked > 20`)
	p.sees(390, 200, 0x406080)

	// A key that reaches a loaded server late is corrected, so count only from when each is in force.
	steady := func(what, until string) {
		t.Helper()
		p.wait(`client.pilot.inputs.pending.length === 0`)
		p.holds(`window.before = client.pilot.corrected`)
		p.wait("%s", until)
		if n := eval[int](p, `client.pilot.corrected - before`); n != 0 {
			t.Errorf("%s, %d snapshots corrected the ship", what, n)
		}
	}
	p.key("Space", true)
	p.key("ArrowRight", true)
	steady("flying into a wall", `Math.abs(ship.x - 296) < 0.5`)
	if p.holds(`drawn("player-missile").some((f) => f.x > 420)`) {
		t.Error("a shot is drawn behind the wall")
	}
	p.key("ArrowDown", true)
	steady("sliding round it and along a floor that scrolls", `Math.abs(ship.y - 510) < 0.5 && ship.x > 700`)
	p.look("maps", "true")
}
