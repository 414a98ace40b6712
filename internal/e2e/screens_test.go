package e2e

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/game"
)

var screenshots = flag.String("screenshots", "", "save a picture of each screen in this `folder`")

// clipped lists the controls and figures that reach out of the window.
const clipped = `[...document.querySelectorAll("button, input, h1, h2, li, #wave, #note, #boss")].filter((e) => {
	const box = e.getBoundingClientRect();
	const scrolledTo = e.closest("#best") && innerWidth < 1180; // the best scores are under the card on a small screen
	return e.checkVisibility() && (box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight && !scrolledTo);
}).map((e) => e.id || e.textContent)`

const crowd = "[waves]\nmin_count = 12\nmax_count = 12\nmin_interval = 3\nmax_interval = 3\nmin_delay = 0.1\nmax_delay = 0.4\n"

// TestScreens goes through each screen at each size, and checks that all of it can be seen.
func TestScreens(t *testing.T) {
	t.Parallel()
	p := newTab(t)
	lobby := func(tuning string, options game.Options) *server.Server {
		options.Seed = 1
		s := serve(t, tuning, server.Config{Game: options})
		p.open(link(s.Addr())).wait(`shown("panel")`)
		return s
	}
	team := func(s *server.Server) (bots []*client.Client) {
		for i, pilot := range []string{"Bo", "Cy", "Dee the Magnificent"} {
			bots = append(bots, join(t, s, client.Options{Name: pilot, Skin: i + 2}))
		}
		p.wait(`text("seats").includes("Dee")`)
		return bots
	}
	play := func(bots []*client.Client) {
		p.click("confirm")
		for _, bot := range bots {
			fly(t, bot, wire.Shoot)
		}
		p.wait("client.mirror.tick > 0")
	}

	const deadly = "[ship]\nhealth = 1\nrevive = false\n[enemy.diver]\nweight = 100\nlock_at = 1.5\ndive_at = 2\ndive = 3000\n"
	bots := team(lobby(crowd+deadly, game.Options{Wave: 2}))
	p.look("lobby", "true")
	play(bots)
	p.look("over", `text("panel-title") === "Game over" && getComputedStyle($("panel")).opacity === "1"`)
	p.click("leave")
	p.look("menu", `shown("menu")`)

	play(team(lobby(peace, game.Options{Spawn: "boss", Invulnerable: true})))
	p.wait(`shown("boss")`)
	p.pose(`drawn("boss")[0]?.entity.health < drawn("boss")[0]?.kind.health * 0.9`)
	p.look("boss", "true")

	if *screenshots != "" {
		play(team(lobby(crowd+"[ship]\nhealth = 1000\nstart = [300, 200]\n", game.Options{Wave: 5})))
		p.pose("client.mirror.tick > 600")
		p.look("wave", "true")
	}
}

// look checks a screen at each size, once it is up.
func (p *tab) look(screen, up string) {
	p.t.Helper()
	p.wait("%s", up)
	phone := []chromedp.EmulateViewportOption{chromedp.EmulateMobile, chromedp.EmulateTouch}
	if *screenshots != "" {
		phone = append(phone, chromedp.EmulateScale(2))
	}
	for _, size := range []struct {
		name, pointer string
		viewport      chromedp.Action[chromedp.Void]
	}{
		{"desktop", "mouse", chromedp.EmulateViewport(1280, 776)},
		{"phone", "touch", chromedp.EmulateViewport(375, 667, phone...)},
		{"sideways", "touch", chromedp.EmulateViewport(740, 360, phone...)},
	} {
		p.do(size.viewport)
		p.holds(`dispatchEvent(new PointerEvent("pointerdown", { pointerType: %q }))`, size.pointer)
		p.wait(`$("canvas").width === innerWidth * devicePixelRatio`)
		if out := eval[[]string](p, "%s", clipped); len(out) > 0 {
			p.t.Errorf("at %s size the %s screen cuts off %q", size.name, screen, out)
		}
		p.save(size.name + "-" + screen)
	}
	p.do(small)
}

// pose plays on until the field is worth a picture, if pictures are wanted.
func (p *tab) pose(condition string) {
	p.t.Helper()
	if *screenshots == "" {
		return
	}
	p.key("Space", true)
	eventually(p.t, condition, func() bool {
		p.aim()
		return p.holds("%s", condition)
	})
	p.key("ArrowUp", false)
	p.key("ArrowDown", false)
}

func (p *tab) save(name string) {
	p.t.Helper()
	if *screenshots == "" {
		return
	}
	err := os.MkdirAll(*screenshots, 0o755)
	if err == nil {
		err = os.WriteFile(filepath.Join(*screenshots, name+".png"), run(p, chromedp.CaptureScreenshot()), 0o644)
	}
	if err != nil {
		p.t.Fatal(err)
	}
}
