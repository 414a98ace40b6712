package e2e

import (
	"fmt"
	"math"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/sortie-engine/sortie/examples/horde/hive"
	"github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/game"
)

// A wish is what a player of Horde wants, in directions on the screen that are one long or zero.
type wish struct {
	Ship, Move, Aim spot
	// Dash asks for one, by the Button if that is a touch screen's. Dashed says that there has just been one.
	Dash, Dashed, Over bool
	Button             spot
	// Card is the middle of a card that can be picked.
	Card *spot
	// Scene names what there is to see, once it is worth a picture.
	Scene string
}

type spot struct{ X, Y float64 }

func (s spot) towards(way spot, far float64) spot { return spot{s.X + far*way.X, s.Y + far*way.Y} }

// hordeWish shoots the nearest bug, and backs away from it if it is near. Otherwise it keeps to the pad.
const hordeWish = `await (async () => {
	const from = (f) => ({ x: f.x + f.width / 2 - ship.x - 20, y: f.y + f.height / 2 - ship.y - 20 });
	const far = ({ x, y }) => Math.hypot(x, y);
	const unit = (v) => renderer.view.onScreen(v.x / (far(v) || 1), v.y / (far(v) || 1));
	const card = shown("offer") && !$("offer").classList.contains("picked") && $("offer").getAnimations({ subtree: true }).length === 0 &&
		$("offer-cards").children[0].getBoundingClientRect();
	if (!ship || client.mirror.mode === 3) return { over: client?.mirror.mode === 3 };
	const middle = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });
	const bugs = visit.figures.filter((f) => f.kind.role === 3).map(from).sort((a, b) => far(a) - far(b));
	const ready = (await import("/play/readouts.js")).readouts(client).some((r) => r.readout.text === "Dash" && r.player === client.player && r.number === r.max);
	const queen = drawn("queen")[0];
	const [bug, home] = [bugs[0] ?? { x: 9999, y: 0 }, { x: 1920 - ship.x, y: 1408 - ship.y }];
	const close = bugs.filter((b) => far(b) < 520).length;
	return {
		ship: renderer.view.toScreen(ship.x + 20, ship.y + 20),
		aim: unit(queen && far(from(queen)) < 700 ? from(queen) : bug),
		move: unit(far(bug) < 70 ? { x: -bug.x, y: -bug.y } : far(home) > 400 ? home : { x: 0, y: 0 }),
		dash: far(bug) < 60 && ready && client.room.wave % 2 === 1,
		dashed: !ready,
		button: middle($("buttons").children[0].getBoundingClientRect()),
		card: card ? middle(card) : null,
		scene: card ? "cards" : queen ? (far(from(queen)) < 420 ? "queen-" + queen.entity.look : "") : close > 3 * client.room.wave ** 2 ? "wave-" + client.room.wave : "",
	};
})()`

// nudge is how long a ship is steered at a time, so that it never flies far on a busy machine.
const nudge = 100 * time.Millisecond

// keysAndMouse returns what plays a wish on a desktop.
func keysAndMouse(p *tab) func(wish) {
	firing := false
	mouse := func(what input.DispatchMouseEventType, at spot, buttons int64) {
		call(p, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: what, X: at.X, Y: at.Y, Button: input.MouseButtonLeft, Buttons: buttons, ClickCount: 1})
	}
	return func(w wish) {
		var keys []string
		for code, down := range map[string]bool{"KeyA": w.Move.X < -0.4, "KeyD": w.Move.X > 0.4, "KeyW": w.Move.Y < -0.4, "KeyS": w.Move.Y > 0.4, "ShiftLeft": w.Dash} {
			if down {
				p.key(code, true)
				keys = append(keys, code)
			}
		}
		time.Sleep(nudge)
		for _, code := range keys {
			p.key(code, false)
		}
		at := w.Ship.towards(w.Aim, 90)
		switch {
		case w.Card != nil:
			mouse(input.DispatchMouseEventTypeMouseReleased, at, 0)
			p.clickAt(w.Card.X, w.Card.Y)
			firing = false
		case firing:
			mouse(input.DispatchMouseEventTypeMouseMoved, at, 1)
		default:
			mouse(input.DispatchMouseEventTypeMousePressed, spot{200, 450}, 1) // where the page has no button
			firing = true
		}
	}
}

// twoThumbs returns what plays a wish on a phone that is held sideways.
func twoThumbs(p *tab) func(wish) {
	left, right, down := spot{110, 270}, spot{668, 275}, false
	touch := func(what input.DispatchTouchEventType, spots ...spot) {
		points := []*input.TouchPoint{}
		for i, s := range spots {
			points = append(points, &input.TouchPoint{X: math.Round(s.X), Y: math.Round(s.Y), ID: new(float64(i))})
		}
		call(p, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: what, TouchPoints: points})
	}
	tap := func(at spot) {
		if down {
			touch(input.DispatchTouchEventTypeTouchEnd)
		}
		touch(input.DispatchTouchEventTypeTouchStart, at)
		touch(input.DispatchTouchEventTypeTouchEnd)
		down = false
	}
	return func(w wish) {
		if w.Card != nil {
			tap(*w.Card)
			return
		}
		if !down {
			touch(input.DispatchTouchEventTypeTouchStart, left, right)
			down = true
		}
		if w.Dash {
			touch(input.DispatchTouchEventTypeTouchEnd)
			touch(input.DispatchTouchEventTypeTouchStart, left, w.Button)
			touch(input.DispatchTouchEventTypeTouchEnd)
			touch(input.DispatchTouchEventTypeTouchStart, left, right)
		}
		touch(input.DispatchTouchEventTypeTouchMove, left.towards(w.Move, 34), right.towards(w.Aim, 34))
		time.Sleep(nudge)
		touch(input.DispatchTouchEventTypeTouchMove, left, right.towards(w.Aim, 34))
	}
}

// hordeOdds let a script win that acts only a few times a second.
const hordeOdds = `
ship.health = 20000
bullet.bolt = {damage = 80, pierce = 6, radius = 30}
bullet.rail = {damage = 80, pierce = 7, radius = 30}`

// frugal has a page draw few frames, so that two that are drawn in software keep up.
const frugal = `{
	const next = requestAnimationFrame;
	window.requestAnimationFrame = (draw) => setTimeout(() => next(draw), 120);
}`

// TestHordeToItsEnd has a desktop and a phone play all of it together, with the odds
// on their side. That takes minutes, so it is only for pictures.
func TestHordeToItsEnd(t *testing.T) {
	if *screenshots == "" {
		t.Skip("run with -screenshots")
	}
	s := serveAs(t, server.Config{Rules: gametest.Rules(t, hordeOdds, hive.Game), Game: game.Options{Seed: 1}})
	desktop, phone := newTab(t).before(frugal), newTab(t).before(frugal)
	desktop.do(chromedp.EmulateViewport(960, 596))
	phone.do(chromedp.EmulateViewport(740, 360, chromedp.EmulateMobile, chromedp.EmulateTouch))
	desktop.open(link(s.Addr())).wait(`shown("confirm")`)
	phone.open(link(s.Addr())).wait(`shown("confirm")`)
	phone.do(chromedp.Tap(chromedp.ID("confirm")))
	desktop.start()
	var both sync.WaitGroup
	both.Go(func() { playHorde(desktop, "desktop", keysAndMouse(desktop)) })
	both.Go(func() { playHorde(phone, "phone", twoThumbs(phone)) })
	both.Wait()
}

func playHorde(p *tab, name string, play func(wish)) {
	seen, since, dashed := map[string]bool{"": true}, time.Now(), false
	for w := (wish{}); !w.Over; {
		if time.Since(since) > 6*time.Minute {
			p.t.Error("the game does not end. The page says:", eval[string](p, "document.body.innerText"))
			return
		}
		w = eval[wish](p, "%s", hordeWish)
		w.Dash = w.Dash || !dashed && seen["cards"] // in case no enemy comes near enough
		play(w)
		if !seen[w.Scene] {
			p.save(fmt.Sprintf("horde-%s-%s", name, w.Scene))
			seen[w.Scene] = true
		}
		dashed = dashed || w.Dashed
	}
	p.wait(`shown("panel") && !visit.settling`)
	p.save("horde-" + name + "-ending")
	if won := p.holds(`$("panel").classList.contains("won")`); !won || !dashed || !seen["cards"] {
		p.t.Errorf("on the %s the game was won: %v, with a dash: %v, and these scenes: %v", name, won, dashed, seen)
	}
}
