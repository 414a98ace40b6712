package e2e

import (
	"testing"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/game"
)

func (p *tab) uses(transport string) {
	p.t.Helper()
	p.wait("visit?.session.transport === %q && !visit.session.resuming", transport)
}

// stopwatch notes when the page asks for each sort of connection.
const stopwatch = `
	window.asked = [];
	for (const name of isSecureContext ? ["WebTransport", "WebSocket"] : []) {
		window[name] = new Proxy(window[name], { construct: (real, args) => (asked.push(performance.now()), new real(...args)) });
	}`

func TestMatchIsPlayedThroughWithUDPBlocked(t *testing.T) {
	t.Parallel()
	eachBrowser(t, func(t *testing.T, newTab opener) {
		const divers = "[ship]\nhealth = 1\n[enemy.diver]\nlock_at = 0\ndive_at = 3\ndive = 2000\n"
		s := serve(t, peace+divers, server.Config{Game: game.Options{Spawn: "diver"}})
		router := newRelay(t, s.Addr())
		router.noUDP.Store(true)
		p := newTab(t).before(stopwatch).open(link(router.address))
		p.uses("WebSocket")
		t.Logf("the page asked for a WebSocket after %.0f ms", eval[float64](p, "asked[1] - asked[0]"))

		watcher := join(t, s, client.Options{Spectate: true})
		p.wait(`text("panel").includes("1 watching")`) // which moves the buttons
		p.start().key("Space", true)
		p.key("ArrowRight", true)
		eventually(t, "the ship moves", func() bool { _, ship := ada(watcher); return ship.Pos.X > 150*fixed.Pixel })
		p.key("ArrowRight", false)
		p.key("Space", false)
		p.wait(`text("panel-title") === "Game over" && client.meter.resyncs === 0`)
		p.overlay()
		p.wait(`text("debug").includes("WebSocket")`)
		eventually(t, "the server's match is over", func() bool { return watcher.Mode() == wire.GameOver })
		p.holds("visit.session.leave()")
		eventually(t, "the seat is given up", func() bool { return watcher.Err() != nil })
	})
}

func TestWebSocketResumesAndTakesOverFromUDP(t *testing.T) {
	t.Parallel()
	s := serve(t, peace, server.Config{})
	router := newRelay(t, s.Addr())
	p := newTab(t).open(link(router.address)).start()
	p.uses("WebTransport")
	watcher := join(t, s, client.Options{Spectate: true})
	_, before := ada(watcher)

	router.noUDP.Store(true)
	p.uses("WebSocket")
	router.cut.Store(true)
	p.wait("visit.session.resuming")
	router.cut.Store(false)
	p.uses("WebSocket")

	p.key("ArrowDown", true)
	eventually(t, "the keys work", func() bool { _, ship := ada(watcher); return ship.Pos.Y > 150*fixed.Pixel })
	p.key("ArrowDown", false)
	p.agree(watcher)
	if _, after := ada(watcher); after.ID != before.ID || len(watcher.Room().Seats) != 1 {
		t.Errorf("the ship was %d and is %d; the seats are %v", before.ID, after.ID, watcher.Room().Seats)
	}
}

func TestStalledPageGetsTheNewestSnapshotNotAQueue(t *testing.T) {
	s := serve(t, peace, server.Config{})
	p := newTab(t).before("delete window.WebTransport").open(link(s.Addr())).start()
	p.uses("WebSocket")
	// The stall is too short for the player to count as away, which would thin out snapshots by itself.
	p.wait(`await (async () => {
		const receive = client.receive, ticks = [client.mirror.tick];
		client.receive = (message, now) => (message.type === "snapshot" && ticks.push(message.tick), receive.call(client, message, now));
		for (const end = performance.now() + 1500; performance.now() < end; );
		await new Promise((resolve) => setTimeout(resolve, 300));
		client.receive = receive;
		const leap = ticks.findIndex((tick, i) => tick - ticks[i - 1] >= 45);
		return leap > 0 && leap < 12;
	})()`)
}
