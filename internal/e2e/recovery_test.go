package e2e

import (
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/server"
)

func TestTheShipIsDrawnAfterALostCanvas(t *testing.T) {
	t.Parallel()
	p := newTab(t).before(`{
		const get = HTMLCanvasElement.prototype.getContext;
		window.contexts = [];
		HTMLCanvasElement.prototype.getContext = function (...how) { return contexts[contexts.push(get.apply(this, how)) - 1]; };
	}`)
	p.open(link(serve(t, midfield, server.Config{}).Addr())).start()
	const painted = `((at) => $("canvas").getContext("2d").getImageData(at.x, at.y, 1, 1).data[3] > 200)(renderer.view.toScreen(ship.x + 32, ship.y + 15))`
	p.wait(painted)
	// A browser blanks every canvas, and then says so.
	p.holds(`contexts.slice().map((g) => (g.reset(), g.canvas)).forEach((canvas) => canvas.dispatchEvent(new Event("contextrestored")))`)
	p.wait(painted)
}

func TestASpectatorKeepsTheirNameAndTheLastTable(t *testing.T) {
	t.Parallel()
	s := serveFate(t)
	bo := join(t, s, client.Options{Name: "Bo"})
	fly(t, bo, 0)
	p := newTab(t).open(link(s.Addr()) + "&watch")
	p.wait(`text("pilots") === "Bo100" && !location.search.includes("Ada")`)
	p.reload()
	p.wait(`text("pilots") === "Bo100" && client.welcome.name === "Ada"`)
	_ = bo.Close()
	p.fails("Everyone has left")
	p.wait(ranking, "results-rows", "1,Bo,left,100")

	_ = s.Close()
	p.holds(`$("retry").click()`)
	p.fails("The server is gone")
	p.wait(`text("results-note") === "Unfinished · 100 points"`)
}

func TestARefusedTokenIsForgotten(t *testing.T) {
	t.Parallel()
	s := serve(t, peace, server.Config{JoinKey: []byte("the key that the server has, long enough")})
	p := newTab(t).open("http://" + s.Addr() + "/#token=" + mint(t, []byte("a key that the server lacks, long enough"), "Zoë", "DEN"))
	p.wait(`text("menu-note").includes("Zoë")`)
	p.click("play")
	p.fails("You need a valid invitation")
	p.click("back")
	const barred = `text("menu-note").startsWith("This server is by invitation")`
	p.wait(barred)
	p.reload()
	p.wait(barred)
}

func TestAPhoneHasRoomForThumbsAndChat(t *testing.T) {
	t.Parallel()
	s := serveFate(t)
	p := newTab(t).open(link(s.Addr()))
	bo := join(t, s, client.Options{Name: "Bo"})
	p.wait(`client?.room?.seats.length === 2`)
	p.holds(`[1, 2, 3].forEach((n) => visit.session.request([5, "A long line of chat, to see what it covers on a small screen: " + n]))`)
	p.look("chat", `$("chat-log").children.length === 3`)
	p.do(chromedp.EmulateViewport(375, 667, chromedp.EmulateMobile, chromedp.EmulateTouch))
	p.wait(`$("talk").getBoundingClientRect().top >= $("panel").getBoundingClientRect().bottom`)

	bo.PrepareReady(true)
	p.do(chromedp.Tap(chromedp.ID("confirm")))
	p.wait(`ship && shown("stick") && renderer.view.toScreen(ship.x, ship.y).y < $("stick").getBoundingClientRect().top`)
	p.save("phone-start")

	p.wear(doomedSkin)
	p.wait(`!ship && client.playing && text("note").includes("down")`)
	call(p, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: input.DispatchTouchEventTypeTouchStart, TouchPoints: []*input.TouchPoint{{X: 300, Y: 600}}})
	p.wait("client.pilot.inputs.held.keys === 16") // so it fires as soon as it is back
}
