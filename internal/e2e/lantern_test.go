package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/sortie-engine/sortie/examples/lantern/festival"
	"github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/game"
)

func TestLanternsCardsAreShownAndOutliveAKill(t *testing.T) {
	t.Parallel()
	tuning := filepath.Join(t.TempDir(), "tuning.toml")
	writeFile(t, tuning, []byte("[enemy.luna]\nhealth_per_player = 0\n[enemy.luna.phase1]\nhealth = 1\n[ship]\nstart = [500, 381]"))
	p, s := newTab(t), startGame(t, festival.Game, "--spawn", "luna", "--tuning", tuning)
	p.open(link(s.address)).start()
	p.wait(`text("boss-name") === "Luna ★★" && text("phase") === "Stolen LanternsBonus 200,00035"`)
	p.key("Space", true)
	p.wait(`text("phase-title") === "Curving Stars" && client.ships().get(1).values[1] >= 200000`)
	p.key("Space", false)

	const fighting = `Number(text("phase-clock")) < 40 && drawn("silk").some((f) => f.ribbon.length > 40)`
	p.wait(fighting)
	p.key("KeyX", true)
	p.wait(`$("phase-bonus").classList.contains("lost")`)
	p.key("KeyX", false)
	left := eval[int](p, `Number(text("phase-clock"))`)
	p.wait(`Number(text("phase-clock")) < %d`, left-1) // by when the flare has been stored

	p.holds("window.old = client.welcome")
	s.stop(os.Kill)
	s.start()
	p.wait(`client.welcome !== window.old && client.playing && Number(text("phase-clock")) > 0`)
	back := eval[int](p, `Number(text("phase-clock"))`)
	p.wait(`%s && Number(text("phase-clock")) < %d`, fighting, min(back, left))
	p.wait(`text("phase-title") === "Curving Stars" && $("phase-bonus").classList.contains("lost")`)
}

// cranePlan is where a careful player would fly, and whether they would focus.
const cranePlan = `(() => {
	if (!ship) return { x: 0, y: 0 };
	const centre = (f) => ({ x: f.x + f.width / 2, y: f.y + f.height / 2 });
	const me = centre(ship), prey = visit.figures.find((f) => f.kind.role === 3 && f.y > 0);
	const goal = prey ? { x: centre(prey).x, y: 880 } : { x: 405, y: drawn("wish").length ? 300 : 880 };
	const threats = visit.figures.filter((f) => f.kind.role === 4).flatMap((f) => [
		...[0, 6, 12].map((n) => ({ x: centre(f).x + n * f.stepX / 6e5, y: centre(f).y + n * f.stepY / 6e5 })),
		...(f.ribbon ?? []).flatMap((x, i, all) => (i & 3 ? [] : [{ x, y: all[i + 1] }])),
	]);
	const cost = ({ x, y }) => threats.reduce((sum, t) => sum + Math.max(0, 55 - Math.hypot(me.x + 25 * x - t.x, me.y + 25 * y - t.y)) ** 2,
		Math.hypot(me.x + 25 * x - goal.x, me.y + 25 * y - goal.y));
	const [best] = [0, -1, 1].flatMap((x) => [0, -1, 1].map((y) => ({ x, y }))).sort((a, b) => cost(a) - cost(b));
	return { ...best, focus: Math.hypot(me.x - goal.x, me.y - goal.y) < 120 };
})()`

type craneMove struct {
	X, Y  float64
	Focus bool
}

// byKeys returns what makes a move on the keyboard.
func byKeys(p *tab) func(craneMove) {
	held := map[string]bool{}
	return func(m craneMove) {
		for code, down := range map[string]bool{
			"Space": true, "ShiftLeft": m.Focus, "ArrowLeft": m.X < 0, "ArrowRight": m.X > 0, "ArrowUp": m.Y < 0, "ArrowDown": m.Y > 0,
		} {
			if held[code] != down {
				held[code] = down
				p.key(code, down)
			}
		}
	}
}

// byThumbs is byKeys for a phone: one thumb is the stick, and the other slides between Fire and Focus.
func byThumbs(p *tab) func(craneMove) {
	p.wait(`shown("fire")`)
	spots := eval[[]struct{ X, Y float64 }](p, `[$("fire"), $("buttons").children[0]].map((e) => e.getBoundingClientRect()).
		map((r) => ({ x: r.x + r.width / 2, y: r.y + r.height / 2 }))`)
	what := input.DispatchTouchEventTypeTouchStart
	return func(m craneMove) {
		right := spots[0]
		if m.Focus {
			right = spots[1]
		}
		if what == input.DispatchTouchEventTypeTouchStart {
			m.X, m.Y = 0, 0
		}
		call(p, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: what, TouchPoints: []*input.TouchPoint{
			{X: 80 + 24*m.X, Y: 590 + 24*m.Y, ID: new(1.0)}, {X: right.X, Y: right.Y, ID: new(2.0)},
		}})
		what = input.DispatchTouchEventTypeTouchMove
	}
}

// TestLanternToItsEnd plays all of it at 150 ms: by keys and by touch to a win,
// unhurt, and then on Lunatic through a continue to a loss. That takes minutes,
// so it is only for pictures.
func TestLanternToItsEnd(t *testing.T) {
	if *screenshots == "" {
		t.Skip("run with -screenshots")
	}
	for _, c := range []struct {
		name        string
		touch, safe bool
	}{{"keys", false, true}, {"touch", true, true}, {"mortal", true, false}} {
		t.Run(c.name, func(t *testing.T) {
			options := game.Options{Seed: 1, Invulnerable: c.safe}
			if !c.safe {
				options.Choices = "rank=Lunatic"
			}
			s := serveAs(t, server.Config{Rules: gametest.Rules(t, "", festival.Game), Game: options, BadLink: server.BadLink{Latency: 150 * time.Millisecond}})
			p, hands := newTab(t), byKeys
			p.do(chromedp.EmulateViewport(900, 860))
			if c.touch {
				hands = byThumbs
				p.do(chromedp.EmulateViewport(375, 667, chromedp.EmulateMobile, chromedp.EmulateTouch))
			}
			p.open(link(s.Addr())).wait(`shown("confirm")`)
			p.save("lantern-" + c.name + "-lobby")
			if c.touch {
				p.do(chromedp.Tap(chromedp.ID("confirm")))
			} else {
				p.start()
			}
			p.wait("ship")
			playLantern(p, "lantern-"+c.name, hands(p))
			p.wait(`shown("panel") && !visit.settling`)
			p.save("lantern-" + c.name + "-ending")
			won := p.holds(`$("panel").classList.contains("won")`)
			t.Logf("won: %v; %s", won, eval[string](p, "`${text('gauges')}; ${client.pilot.corrected} of ${client.pilot.checked} snapshots corrected the ship`"))
			if c.safe && !won {
				t.Error("an invulnerable crane has lost")
			}
		})
	}
}

// playLantern plays until the match is over, and saves a picture of each twelve seconds.
func playLantern(p *tab, name string, move func(craneMove)) {
	began, saved := time.Now(), 0
	for {
		now := eval[struct {
			Over, Asked bool
			Tick        int
			Move        craneMove
		}](p, `({ over: client.mirror.mode === 3, asked: shown("offer"), tick: client.mirror.tick, move: %s })`, cranePlan)
		switch {
		case now.Over:
			return
		case time.Since(began) > 5*time.Minute:
			p.t.Fatal("the match does not end")
		case now.Asked:
			p.wait(`$("offer").getAnimations({ subtree: true }).length === 0`)
			p.save(name + "-continue")
			p.clickOn("#offer-cards > *")
			p.wait(`ship && !shown("offer")`)
		case now.Tick/720 > saved:
			saved = now.Tick / 720
			p.save(fmt.Sprintf("%s-%02d", name, saved))
		}
		move(now.Move)
	}
}
