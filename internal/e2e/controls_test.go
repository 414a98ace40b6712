package e2e

import (
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/sortie-engine/sortie/server"
)

func TestTouch(t *testing.T) {
	t.Parallel()
	s := serve(t, peace, server.Config{})
	p := newTab(t)
	p.do(chromedp.EmulateViewport(360, 700, chromedp.EmulateMobile, chromedp.EmulateTouch))
	p.open(link(s.Addr())).wait(`shown("confirm")`)
	p.do(chromedp.Tap(chromedp.ID("confirm")))
	p.wait(`ship && shown("fire")`)

	touch := func(what input.DispatchTouchEventType, points ...*input.TouchPoint) {
		call(p, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: what, TouchPoints: append([]*input.TouchPoint{}, points...)})
	}
	trigger := &input.TouchPoint{X: 300, Y: 600, ID: new(2.0)}
	touch(input.DispatchTouchEventTypeTouchStart, &input.TouchPoint{X: 80, Y: 600, ID: new(1.0)}, trigger)
	touch(input.DispatchTouchEventTypeTouchMove, &input.TouchPoint{X: 80, Y: 540, ID: new(1.0)}, trigger)
	// The field stands upright, so up on the screen is forwards.
	p.wait("ship.x > 200 && ship.y === 100 && visit.figures.some((f) => f.own && f.kind.role === 2)")
	touch(input.DispatchTouchEventTypeTouchEnd)
	p.wait("client.pilot.inputs.held.keys === 0")
}

func TestGamepad(t *testing.T) {
	t.Parallel()
	s := serve(t, peace, server.Config{})
	p := newTab(t).before(`
		window.pad = { index: 1, id: "pad", connected: true, mapping: "standard", axes: [0, 0], buttons: Array.from({ length: 17 }, () => ({ pressed: false })) };
		navigator.getGamepads = () => [null, pad];`)
	p.open(link(s.Addr())).wait(`shown("panel")`)
	p.wait("(pad.buttons[9].pressed = true) && ship")
	p.wait("(pad.axes[0] = 1, pad.buttons[0].pressed = true) && ship.x > 150 && visit.figures.some((f) => f.own && f.kind.role === 2)")
}

func TestMute(t *testing.T) {
	t.Parallel()
	s := serve(t, peace, server.Config{})
	p := newTab(t).before(`{
		const start = OscillatorNode.prototype.start;
		window.notes = 0;
		OscillatorNode.prototype.start = function (at) { notes++; start.call(this, at); };
	}`)
	p.open(link(s.Addr())).start().key("Space", true)
	p.wait("notes > 0")

	p.press("m")
	p.open("http://"+s.Addr()+"/?name=Ada").start().key("Space", true) // the next visit remembers it
	p.wait("visit.figures.some((f) => f.own && f.x > 600)")
	if n := eval[int](p, "notes"); n != 0 {
		t.Errorf("%d notes were played while muted", n)
	}
}

func TestReducedMotionStillsTheStars(t *testing.T) {
	t.Parallel()
	const skyMoves = `await (async () => {
		const before = $("canvas").toDataURL();
		for (let i = 0; i < 8; i++) await new Promise(requestAnimationFrame);
		return $("canvas").toDataURL() !== before;
	})()`
	p := newTab(t).open("http://" + serve(t, peace, server.Config{}).Addr() + "/")
	p.wait(`$("canvas").width === innerWidth`)
	p.wait(skyMoves)
	call(p, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-reduced-motion", Value: "reduce"}}})
	p.wait("!" + skyMoves)
}
