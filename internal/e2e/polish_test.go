package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/ship"
)

func TestAGuestsView(t *testing.T) {
	t.Parallel()
	s := serveFate(t)
	host := join(t, s, client.Options{Name: "Bo"})
	p := newTab(t).open(link(s.Addr()))
	p.wait(`shown("confirm") && client.room.seats[0].skin !== client.seat.skin`)

	// A double tap, whose second half comes after the server has answered the first.
	p.holds(`await (async () => {
		const [now, tapped] = [performance.now, performance.now()];
		$("confirm").click();
		while (!client.seat.ready) await new Promise(setTimeout);
		performance.now = () => tapped + 300;
		$("confirm").click();
		performance.now = now;
	})()`)
	if !p.holds("client.seat.ready && visit.session.outbox.waiting(1).length === 0 && (await new Promise(requestAnimationFrame), client.seat.ready)") {
		t.Error("a double tap undid Ready")
	}
	host.PrepareReady(true)
	p.wait(`ship && $("pause-hint").hidden && !document.body.innerText.match(/wave 0/i)`)
	p.press("p")
	p.wait(`text("chat-log").includes("ask Bo")`)
	p.wear(doomedSkin)
	p.wait(`text("note") === "You are down. You return with the next wave."`)
	host.PreparePause(true)
	p.wait(`text("waiting") === "Waiting for the host, Bo" && !document.body.innerText.match(/wave 0/i)`)
}

func TestANextLifeIsCountedDown(t *testing.T) {
	t.Parallel()
	s := serveFate(t, &ship.Lives{Respawn: 500 * fixed.Second}, ecs.NewPlugin("doom", 1, func(w *ecs.World) {
		g := systems.Of(w)
		w.AddSystem(ecs.System{Name: "doom", Stage: ecs.Input, Run: func(*ecs.Rand) {
			if s, ok := g.Ship(1); ok && s.Alive() {
				g.DamageShip(s, s.Health, nil)
			}
		}})
	}))
	p := newTab(t).open(link(s.Addr()))
	p.click("confirm")
	p.wait(`/^You are down. You return in 4\d\d s.$/.test(text("note"))`)
}

func TestSpaceShootsAfterTab(t *testing.T) {
	t.Parallel()
	p := newTab(t).open(link(serveFate(t).Addr())).start()
	p.do(chromedp.KeyEvent("\t"))
	p.wait(`document.activeElement === $("pause")`)
	p.do(chromedp.KeyEvent(" "))
	p.wait("client.tried & 16")
	tick := eval[int](p, "client.mirror.tick")
	p.wait("client.playing && client.mirror.tick > %d", tick+30)
}

// cutOff lists the text that does not fit its box, or whose box is wider than the window.
const cutOff = `[...document.querySelectorAll("button, h1, h2, p, .rows .who, .rows li, #talk li")].filter((e) => {
	const box = e.getBoundingClientRect();
	return e.checkVisibility() && (e.scrollWidth > e.clientWidth + 1 || box.left < 0 || box.right > innerWidth);
}).map((e) => e.textContent)`

func TestASmallPhone(t *testing.T) {
	t.Parallel()
	s := serveFate(t)
	p := newTab(t)
	p.do(chromedp.EmulateViewport(320, 568, chromedp.EmulateMobile, chromedp.EmulateTouch))
	fits := func(screen string) {
		t.Helper()
		p.holds(`dispatchEvent(new PointerEvent("pointerdown", { pointerType: "touch" }))`)
		if cut := eval[[]string](p, cutOff); len(cut) > 0 {
			t.Errorf("the %s screen cuts off %q", screen, cut)
		}
		p.save("small-" + screen)
	}
	p.open("http://" + s.Addr() + "/?room=" + strings.Repeat("W", 32)).wait(`shown("menu")`)
	fits("menu")

	p.open(link(s.Addr()) + "&debug").wait(`shown("debug")`)
	fits("overlay")
	p.click("debug-close")
	p.wait(`!shown("debug")`)
	var team []*client.Client
	for range 3 {
		team = append(team, join(t, s, client.Options{Name: "Dee the Most Magnificent"}))
	}
	p.wait(`text("seats").includes("Magnificent 3")`)
	fits("lobby")

	for _, c := range team {
		c.PrepareReady(true)
	}
	p.start()
	for i := range 12 {
		if err := team[i%3].PrepareSay(fmt.Sprint("line ", i)); err != nil {
			t.Fatal(err)
		}
		p.wait(`text("chat-log").endsWith("line %d")`, i)
	}
	fits("chat")
	p.wait(`$("talk").getBoundingClientRect().bottom <= $("stick").getBoundingClientRect().top`)
	p.click("chat")
	p.wait(`[...$("chat-log").children].filter((e) => e.checkVisibility({ visibilityProperty: true, opacityProperty: true })).length === 12`)
	fits("typing")
	p.click("leave")
	fits("leaving")
	p.click("stay")

	_ = s.Close()
	p.giveUpSoon()
	p.wait(`shown("results")`)
	fits("results")
}
