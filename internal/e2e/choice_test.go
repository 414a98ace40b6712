package e2e

import (
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/internal/gametest/quiz"
	"github.com/sortie-engine/sortie/server"
)

func TestChoicesByKeysPadMouseAndTouch(t *testing.T) {
	t.Parallel()
	needChromium(t)
	s := serveAs(t, server.Config{Rules: gametest.Rules(t, "", quiz.New())})
	p := newTab(t).before(`
		window.pad = { index: 0, id: "pad", connected: true, mapping: "standard", axes: [0, 0, 0, 0], buttons: Array.from({ length: 17 }, () => ({ pressed: false })) };
		navigator.getGamepads = () => [pad];`)
	padPress := func(button int, until string) {
		t.Helper()
		p.wait("(pad.buttons[%d].pressed = true) && %s", button, until)
		p.holds("pad.buttons[%d].pressed = false", button)
	}
	// dealt waits until the player has the score, and then cards that take a press.
	dealt := func(score int, title string) {
		t.Helper()
		p.wait(`client.ships().get(1).values[1] === %d && shown("offer") && text("offer-title") === %q &&
			!$("offer").classList.contains("picked") && $("offer").getAnimations({ subtree: true }).length === 0`, score, title)
	}

	p.open(link(s.Addr())).wait(`shown("options") && text("options").includes("Normal")`)
	p.stroke("ArrowRight")
	p.stroke("ArrowDown")
	padPress(15, `text("options").includes("Lunatic") && text("options").includes("The <b>cave")`)
	p.look("options", "true")
	p.start()

	dealt(0, "Pick an upgrade")
	p.look("offer", `text("offer-cards").includes("<i>less")`)
	p.stroke("Digit3")
	dealt(3, "Pick an upgrade")
	padPress(15, `$("offer-cards").children[1].classList.contains("current")`)
	padPress(9, `client.ships().get(1).values[1] === 32`)

	dealt(32, "Pick an upgrade")
	p.do(chromedp.EmulateViewport(375, 667, chromedp.EmulateMobile, chromedp.EmulateTouch))
	at := eval[struct{ X, Y float64 }](p, `(({ x, y }) => ({ X: x + 30, Y: y + 20 }))($("offer-cards").children[0].getBoundingClientRect())`)
	touch := func(what input.DispatchTouchEventType, points ...*input.TouchPoint) {
		call(p, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: what, TouchPoints: append([]*input.TouchPoint{}, points...)})
	}
	thumb := &input.TouchPoint{X: 60, Y: 600, ID: new(1.0)}
	touch(input.DispatchTouchEventTypeTouchStart, thumb)
	touch(input.DispatchTouchEventTypeTouchStart, thumb, &input.TouchPoint{X: at.X, Y: at.Y, ID: new(2.0)})
	touch(input.DispatchTouchEventTypeTouchEnd)

	dealt(321, "Continue?")
	p.look("continue", `text("note") === ""`)
	p.clickOn("#offer-cards button")
	p.wait(`text("panel-title") === "Victory" && !shown("offer")`)
}
