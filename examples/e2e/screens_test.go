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
	return e.checkVisibility() && (box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight);
}).map((e) => e.id || e.textContent)`

const crowd = "[waves]\nmin_count = 9\nmax_count = 9\nmin_interval = 2\nmax_interval = 2\nmin_delay = 0.1\nmax_delay = 0.4\n"

// TestScreens goes through each screen at each size, and checks that all of it can be seen.
func TestScreens(t *testing.T) {
	phone := []chromedp.EmulateViewportOption{chromedp.EmulateMobile, chromedp.EmulateTouch}
	if *screenshots != "" {
		phone = append(phone, chromedp.EmulateScale(2))
	}
	for name, size := range map[string]chromedp.Action[chromedp.Void]{
		"desktop":  chromedp.EmulateViewport(1280, 776),
		"phone":    chromedp.EmulateViewport(375, 667, phone...),
		"sideways": chromedp.EmulateViewport(740, 360, phone...),
	} {
		t.Run(name, func(t *testing.T) {
			p := newTab(t)
			p.do(size)
			check := func(screen string) {
				t.Helper()
				if out := eval[[]string](p, "%s", clipped); len(out) > 0 {
					t.Errorf("the %s screen cuts off %q", screen, out)
				}
				p.save(name + "-" + screen)
			}
			team := func(tuning string, options game.Options) {
				s := serve(t, tuning, server.Config{Game: options})
				p.open("http://" + s.Addr() + "/?room=TEST").wait(`shown("menu")`)
				check("menu")
				p.open(link(s.Addr())).wait(`shown("panel")`)
				for i, pilot := range []string{"Grace", "Linus", "Margaret the Magnificent"} {
					fly(t, join(t, s, client.Options{Name: pilot, Skin: i + 2}), wire.Shoot)
				}
				p.wait("client.room.seats.filter((seat) => seat.ready).length === 3")
				check("lobby")
				p.click("confirm")
				p.key("Space", true)
			}

			team(crowd+"[ship]\nhealth = 20\nrevive = false\n[player_missile]\nsize = [16, 300]\nspeed = 2000\n[enemy_missile]\nsize = [16, 3000]\n", game.Options{Seed: 1, Wave: 6})
			p.wait(`text("panel-title") === "Game over" && getComputedStyle($("panel")).opacity === "1"`)
			check("over")

			team(peace, game.Options{Seed: 1, Spawn: "boss", Invulnerable: true})
			p.wait(`shown("boss")`)
			p.pose(`drawn("boss")[0].entity.health < drawn("boss")[0].kind.health * 0.8`)
			check("boss")

			if *screenshots != "" {
				team(crowd+"[ship]\nhealth = 1000\n", game.Options{Seed: 1, Wave: 5})
				p.pose(`client.mirror.tick > 800 && visit.figures.some((f) => f.flash > 0)`)
				check("wave")
			}
		})
	}
}

// pose plays on until the field is worth a picture, if pictures are wanted.
func (p *tab) pose(condition string) {
	p.t.Helper()
	eventually(p.t, condition, func() bool {
		p.aim()
		return *screenshots == "" || p.holds("%s", condition)
	})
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
