package e2e

import (
	"testing"
	"testing/fstest"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems/art"
	"github.com/sortie-engine/sortie/systems/enemy"
	"github.com/sortie-engine/sortie/systems/script"
	"github.com/sortie-engine/sortie/systems/stage"
	"github.com/sortie-engine/sortie/systems/terrain"
)

func serveDesign(t *testing.T, d *game.Design, link server.BadLink) *server.Server {
	t.Helper()
	needChromium(t)
	d.Name, d.BuiltinEnemies, d.BuiltinWaves = "field", true, true
	return serveAs(t, server.Config{Rules: gametest.Rules(t, "", d), BadLink: link, Game: game.Options{Seed: 1, Wave: 5, Invulnerable: true}})
}

func vertical(upright bool) *game.Design {
	shore := &art.Backdrop{Name: "shore", Default: true, Color: 0x081428, Planes: []art.Plane{
		{Image: "shore.png", Top: 690 * fixed.Pixel, Speed: 80 * fixed.PixelPerSecond},
	}}
	dart := &enemy.Kind[struct{}]{Name: "dart", Health: 30, Weight: 30, Speed: 150 * fixed.PixelPerSecond, Looks: []enemy.Look{{Shape: "triangle", Color: 0xffffff}}}
	wall := &terrain.Wall{Name: "wall"}
	cave := &stage.Wave{Name: "cave", Number: 6, Script: script.Seq(wall.Scroll(200*fixed.PixelPerSecond, "#####", ".###", "..#"))}
	return &game.Design{
		Field: fixed.Pixels(810, 1080), Forward: fixed.Up, Upright: upright, Tuning: crowd,
		Assets: fstest.MapFS{"shore.png": stripes(0x304020, 0x204030)}, Plugins: []ecs.Plugin{shore, dart, cave},
	}
}

func TestAVerticalGame(t *testing.T) {
	t.Parallel()
	p := newTab(t)
	p.open(link(serveDesign(t, vertical(false), server.BadLink{}).Addr())).start()
	p.wait(`ship && ship.height > ship.width && !renderer.view.turned`) // though the window is wide
	p.sees(720, 540, 0x304020)
	p.key("Space", true)
	p.wait(`drawn("player-missile").some((f) => f.y < 700 && Math.abs(f.x - ship.x) < 30)`)
	p.pose("client.mirror.tick > 330")
	p.look("vertical", "true")

	p.do(chromedp.EmulateViewport(740, 360, chromedp.EmulateMobile, chromedp.EmulateTouch))
	p.wait(`renderer.view.turned`)
	p.sees(790, 540, 0x204030)
	p.holds(`window.from = renderer.view.boxToScreen(ship)`)
	p.key("ArrowRight", true)
	p.wait(`((to) => to.x > from.x + 30 && to.y === from.y)(renderer.view.boxToScreen(ship))`)
	p.key("ArrowRight", false)

	p.open(link(serveDesign(t, vertical(true), server.BadLink{}).Addr())).start()
	p.wait(`ship && !renderer.view.turned`)
}

// watchCamera notes how far the view trails the own ship, in each frame of its flight to the left.
const watchCamera = `(() => {
	window.lags = [];
	const draw = renderer.draw.bind(renderer);
	renderer.draw = (now, client, figures) => {
		draw(now, client, figures);
		const own = figures.find((f) => f.own && f.kind.name === "ship");
		if (own.x < 1800 && own.x > 800) lags.push(renderer.view.corner.x + 800 - (own.x + 32));
	};
	return true;
})()`

func TestTheCameraMovesWithThePredictedShip(t *testing.T) {
	t.Parallel()
	floor := &art.Backdrop{Name: "floor", Default: true, Planes: []art.Plane{{Image: "floor.png", Height: 200 * fixed.Pixel}}}
	s := serveDesign(t, &game.Design{
		Field: fixed.Pixels(4000, 3000), View: fixed.Pixels(1600, 900), Tuning: "ship.speed = 300\nwaves.first = 1\n",
		Assets: fstest.MapFS{"floor.png": stripes(0x101830, 0x182040)}, Plugins: []ecs.Plugin{floor},
	}, server.BadLink{Latency: 150 * time.Millisecond})
	p := newTab(t)
	p.open(link(s.Addr())).start()
	p.wait(`ship && client.mirror.tick > 90 && Math.abs(renderer.view.corner.x - 1200) < 3`)
	p.holds(watchCamera)
	p.key("ArrowLeft", true)
	p.wait(`ship.x < 1400`)
	p.key("ArrowLeft", false)
	// That is 45 px, and less in long frames. The server's view is a round trip further back.
	if lag := eval[float64](p, `lags.sort((a, b) => a - b)[lags.length >> 1] ?? 0`); lag < -1 || lag > 60 {
		t.Errorf("the view trails the ship by %.0f px", lag)
	}
	// The floor lies still on the field, wherever the ship has stopped.
	stripe := eval[int](p, `Math.floor(renderer.view.corner.x / 400) * 400 + 400`)
	p.sees(stripe+300, 1200, 0x182040)
	p.sees(stripe+100, 1200, 0x101830)

	bot := join(t, s, client.Options{Name: "Bo"})
	p.wait(`drawn("ship").length === 2`)
	p.key("ArrowDown", true)
	p.wait(`((ships) => Math.abs(Math.abs(ships[0].y - ships[1].y) - 870) < 1)(drawn("ship"))`)
	eventually(t, "the Go client's view holds both ships", func() bool {
		v := bot.View()
		own, _ := v.Ship(bot.Player())
		return v.Screen().Min.Sub(own.Pos).Y/fixed.Pixel == 0 && own.Values[wire.ShipPlayer] == 2
	})
	p.holds("window.held = client.mirror.tick")
	p.wait("client.mirror.tick > held + 30")
	if at := eval[float64](p, `((ships) => Math.abs(ships[0].y - ships[1].y))(drawn("ship"))`); at < 869 || at > 871 {
		t.Errorf("held back by its team-mate, the ship is drawn %.1f px from it, want 870", at)
	}
	p.look("camera", "true")
}
