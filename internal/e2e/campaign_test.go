package e2e

import (
	"fmt"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/sortie-engine/sortie/examples/campaign/starfall"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/game"
)

func serveCampaign(t *testing.T, tuning string, o game.Options) *server.Server {
	t.Helper()
	rules, err := game.NewRules(starfall.Game)
	if err == nil {
		rules, err = rules.Tune([]byte(tuning))
	}
	if err != nil {
		t.Fatal(err)
	}
	return serveAs(t, server.Config{Rules: rules, Game: o})
}

// TestTheCampaignToItsEnd has a desktop and a phone play all of it together, at
// double speed and unhurt. That takes minutes, so it is only for pictures.
func TestTheCampaignToItsEnd(t *testing.T) {
	if *screenshots == "" {
		t.Skip("run with -screenshots")
	}
	desktop, phone := newTab(t), newTab(t)
	s := serveCampaign(t, "enemy.warden.takes = 0.6\nenemy.geode.takes = 0.6\nenemy.heart.takes = 0.6", game.Options{Seed: 1, Invulnerable: true})
	desktop.do(chromedp.EmulateViewport(1280, 776))
	phone.do(chromedp.EmulateViewport(740, 360, chromedp.EmulateMobile, chromedp.EmulateTouch))
	desktop.open(link(s.Addr())).wait(`shown("confirm")`)
	phone.open(link(s.Addr())).wait(`shown("confirm")`)
	desktop.holds("visit.session.request([3, 200])")
	phone.click("confirm")
	desktop.start()
	tabs := map[string]*tab{"desktop": desktop, "phone": phone}
	for _, p := range tabs {
		p.key("Space", true)
	}

	const scene = `drawn("warden").concat(drawn("geode"), drawn("heart")).map((f) => "boss-" + f.entity.look)[0] ?? "field"`
	seen, since := map[string]time.Time{}, time.Now()
	for !desktop.holds(`client.mirror.mode === 3`) {
		if time.Since(since) > 10*time.Minute {
			t.Fatal("the campaign does not end")
		}
		name := fmt.Sprintf("stage-%d-%s", eval[int](desktop, "client.room.wave"), eval[string](desktop, "%s", scene))
		if _, ok := seen[name]; !ok {
			seen[name] = time.Now()
		}
		ripe := 3 * time.Second
		if name[len(name)-1] == 'd' {
			ripe = 25 * time.Second
		}
		due := !seen[name].IsZero() && time.Since(seen[name]) > ripe
		for size, p := range tabs {
			p.aim()
			if due {
				p.holds(`dispatchEvent(new PointerEvent("pointerdown", { pointerType: %q }))`, map[string]string{"desktop": "mouse", "phone": "touch"}[size])
				p.save(size + "-" + name)
				seen[name] = time.Time{}
			}
		}
	}
	for size, p := range tabs {
		p.wait(`$("panel").classList.contains("won") && !visit.settling`)
		p.save(size + "-ending")
	}
	t.Logf("won after %v", time.Since(since))
}

func TestTheSentinelShowsEachPhaseAt150ms(t *testing.T) {
	t.Parallel()
	p := newTab(t)
	s := serve(t, peace+"[enemy.sentinel]\nhealth = 450\n", server.Config{
		Game: game.Options{Spawn: "sentinel", Invulnerable: true}, BadLink: server.BadLink{Latency: 150 * time.Millisecond},
	})
	if *screenshots != "" {
		p.do(chromedp.EmulateViewport(1280, 776))
	}
	p.open(link(s.Addr())).start()
	for _, phase := range []struct{ name, shown string }{
		{"rings", `drawn("petal").length > 150`},
		{"minions", `drawn("mite").length > 4`},
		{"beam", `drawn("lance").some((f) => f.look === 1)`},
	} {
		eventually(t, "its "+phase.name+" show", func() bool {
			p.aim()
			return p.holds("%s", phase.shown)
		})
		p.save("sentinel-" + phase.name)
		p.key("Space", true)
	}
}
