package e2e

import (
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/server"
)

// midfield keeps the ship from the edges, where a wrong prediction would be clamped to a right one.
const midfield = peace + "[ship]\nstart = [900, 500]\n"

// turn flies one side of a square, and stops. Each lasts until a snapshot has come.
func (p *tab) turn(n int) {
	p.t.Helper()
	key := []string{"ArrowRight", "ArrowDown", "ArrowLeft", "ArrowUp"}[n%4]
	for _, down := range []bool{true, false} {
		p.key(key, down)
		p.wait("client.pilot.checked > %d", eval[int](p, "client.pilot.checked"))
	}
}

// agree waits until the page draws the ship where the server has it.
func (p *tab) agree(watcher *client.Client) {
	p.t.Helper()
	eventually(p.t, "the page and the server agree on the ship", func() bool {
		_, ship := ada(watcher)
		return p.holds("ship && Math.hypot(ship.x - %d / %[3]d, ship.y - %[2]d / %[3]d) < 0.1", int64(ship.Pos.X), int64(ship.Pos.Y), int64(fixed.Pixel))
	})
}

func TestTurningIsPredictedExactlyAt150ms(t *testing.T) {
	s := serve(t, midfield, server.Config{BadLink: server.BadLink{Latency: 150 * time.Millisecond}})
	p := newTab(t).open(link(s.Addr())).start()
	p.overlay()
	p.wait(`/round trip(1[5-9]\d|[2-9]\d\d) ms/.test(text("debug"))`)

	// On a busy machine the round trip is not always steady, so look for a
	// stretch in which it is. A fault in prediction would show at every turn.
	const stretch = 16
	turns, exact, corrected := 0, 0, 0
	eventually(t, "a stretch of turns without a correction", func() bool {
		p.turn(turns)
		turns++
		exact++
		if n := eval[int](p, "client.pilot.corrected"); n != corrected {
			exact, corrected = 0, n
		}
		return exact == stretch
	})
	t.Logf("%d turns; %d of %d snapshots corrected the ship", turns, corrected, eval[int](p, "client.pilot.checked"))
	p.wait(`text("debug").includes("prediction error0.0 px")`)
}

// watchCorrections places the ship just before and just after each snapshot, at
// one instant, so that what it finds does not depend on the frame rate.
const watchCorrections = `(() => {
	const receive = client.receive.bind(client);
	const place = (now) => ({ ...visit.scene.frame(now).figures.find((f) => f.own && f.kind.role === 1), ...client.clock.read(now) });
	window.corrections = [];
	client.receive = (message, now) => {
		const [before, corrected, tick] = [place(now), client.pilot.corrected, client.mirror.tick];
		const events = receive(message, now);
		const after = place(now);
		const stalled = Math.abs(after.present - before.present) > 1e-6 || before.present - tick > 60 || client.mirror.tick > before.present;
		if (client.pilot.corrected > corrected && !stalled) {
			corrections.push({ Error: client.pilot.error, Jump: Math.hypot(after.x - before.x, after.y - before.y) });
		}
		return events;
	};
})()`

func TestCorrectionsAreEasedUnderLoss(t *testing.T) {
	s := serve(t, midfield, server.Config{BadLink: server.BadLink{Latency: 150 * time.Millisecond, Loss: 0.1}})
	router := newRelay(t, s.Addr())
	p := newTab(t).open(link(router.address)).start()
	p.holds("%s", watchCorrections)
	turns := 0
	eventually(t, "lost inputs cause corrections", func() bool {
		// A single lost input is often repeated in time, so one turn in four meets a burst.
		if turns++; turns%4 == 0 {
			router.cut.Store(true)
			time.AfterFunc(300*time.Millisecond, func() { router.cut.Store(false) })
		}
		p.turn(turns)
		return p.holds("corrections.length >= 3")
	})
	for _, c := range eval[[]struct{ Error, Jump float64 }](p, "corrections") {
		t.Logf("in %d turns: an error of %.1f px moved the ship at once by %.3f px", turns, c.Error, c.Jump)
		if c.Jump > 0.01 {
			t.Error("that is a jump")
		}
	}
	p.agree(join(t, s, client.Options{Spectate: true}))
}

// A page that could post only once a frame would, on a slow device, fall ever further behind.
func TestManyDatagramsLeaveInOneFrame(t *testing.T) {
	t.Parallel()
	s := serve(t, peace, server.Config{})
	p := newTab(t).open(link(s.Addr())).start()
	p.wait(`await (async () => {
		const { prototype } = WritableStreamDefaultWriter, { write } = prototype;
		let taken = 0;
		prototype.write = function (bytes) { return write.call(this, bytes).then(() => taken++); };
		for (let n = 0; n < 4; n++) {
			client.ping(performance.now());
			for (let i = 0; i < 50; i++) await null; // lets promises settle, but not the frame end
		}
		prototype.write = write;
		return taken === 4;
	})()`)
}

func TestLostConnectionResumesTheSeat(t *testing.T) {
	t.Parallel()
	s := serve(t, peace, server.Config{})
	router := newRelay(t, s.Addr())
	p := newTab(t).open(link(router.address)).start()
	watcher := join(t, s, client.Options{Spectate: true})
	p.key("ArrowRight", true)
	eventually(t, "the ship moves", func() bool { _, ship := ada(watcher); return ship.Pos.X > 150*fixed.Pixel })
	p.key("ArrowRight", false)
	_, before := ada(watcher)

	router.cut.Store(true)
	p.wait(`text("note") === "Reconnecting…"`)
	p.wait(`text("note").startsWith("Connection lost. Reconnecting…")`)
	eventually(t, "Ada is away", func() bool { seat, _ := ada(watcher); return seat.Away })
	router.cut.Store(false)
	p.wait(`shown("room") && text("note") === "" && !client.seat.away`)

	if _, after := ada(watcher); after.ID != before.ID || len(watcher.Room().Seats) != 1 {
		t.Fatalf("the ship was %d and is %d; the seats are %v", before.ID, after.ID, watcher.Room().Seats)
	}
	p.key("ArrowDown", true)
	eventually(t, "the keys work again", func() bool { _, ship := ada(watcher); return ship.Pos.Y > 150*fixed.Pixel })
	p.key("ArrowDown", false)
	p.agree(watcher)
}

func TestBackgroundTabKeepsItsSeat(t *testing.T) {
	t.Parallel()
	s := serve(t, peace, server.Config{})
	// After some minutes a hidden tab's timers run once a minute. Here they stop at once.
	p := newTab(t).before(`{
		const every = setInterval;
		window.setInterval = (f, ms) => every(() => document.hidden || f(), ms);
	}`)
	p.open(link(s.Addr())).start()
	watcher := join(t, s, client.Options{Spectate: true})
	p.key("ArrowRight", true)
	p.wait("ship.x > 110")

	cover := target.CreateTargetParams{URL: "about:blank", BrowserContextID: chromedp.FromContext(p.ctx).BrowserContextID}
	if _, err := chromedp.CallBrowser(p.ctx, target.CreateTarget, cover); err != nil {
		t.Fatal(err)
	}
	p.wait("document.hidden && client.pilot.inputs.held.keys === 0")
	later := watcher.View().Tick + 4*60 // silence makes a player away in half that time
	eventually(t, "Ada is still there, later", func() bool {
		seat, _ := ada(watcher)
		return watcher.View().Tick > later && seat.Player != 0 && !seat.Away
	})
	if !p.holds("document.hidden") {
		t.Fatal("the tab did not stay hidden")
	}

	call(p, page.BringToFront, cdp.Empty{})
	p.wait("!document.hidden && client.mirror.tick > %d", later)
	p.agree(watcher)
}
