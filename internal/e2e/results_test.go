package e2e

import (
	"context"
	"testing"
	"time"

	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
)

const ranking = `[...$(%q).children].map((row) => [".rank", ".name", ".status", ".score"].map((s) => row.querySelector(s).textContent).join()).join(" ") === %q`

func TestResultsOutlastALeaverAKeyAndADrain(t *testing.T) {
	t.Parallel()
	s := serveFate(t)
	p := newTab(t).open(link(s.Addr())).start()
	leaver := join(t, s, client.Options{Name: "Bo"})
	eventually(t, "Bo scores", func() bool { return leaver.Standings().Total() == 300 })
	_ = leaver.Close()

	// Enter, in the very frame in which the match ends.
	p.holds(`void (function watch() {
		if (client.playing) requestAnimationFrame(watch);
		else dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
	})()`)
	p.wear(doomedSkin)
	p.wait(`text("panel-title") === "Game over" && !visit.settling && !client.seat.ready && text("panel-note") === "300 points"`)
	p.wait(ranking, "seats", "1,Bo,left,200 2,Ada,,100")

	go func() { _ = s.Drain(context.Background()) }()
	p.fails("The server is stopping")
	p.wait(ranking, "results-rows", "1,Bo,left,200 2,Ada,,100")
	p.look("drained", `text("results-note") === "Game over · 300 points"`)
}

func TestADrainIsShownUntilItEnds(t *testing.T) {
	t.Parallel()
	s := serveFate(t)
	p := newTab(t).open(link(s.Addr())).start()
	ctx, deadline := context.WithTimeout(t.Context(), 2*time.Minute)
	go func() { _ = s.Drain(ctx) }()
	const told = `/^The server is stopping in [12]:\d\d.\nA pause will end/.test(text("note")) && $("note").getAnimations().length === 0`
	p.look("draining", told)
	p.reload()
	p.wait(told)
	deadline()
	p.wait(`text("results-note") === "Unfinished · 100 points"`)
}

func TestAPauseInADrainIsCountedDown(t *testing.T) {
	t.Parallel()
	s := serveFate(t)
	p := newTab(t).open(link(s.Addr())).start()
	go func() { _ = s.Drain(t.Context()) }()
	p.wait("client.draining")
	p.click("pause")
	p.wait(`/the match ends in 0:0[0-5]/.test(text("waiting"))`)
	p.save("draining-paused")
}

func TestVictory(t *testing.T) {
	t.Parallel()
	s := serveFate(t)
	p := newTab(t).open(link(s.Addr())).start()
	friend := join(t, s, client.Options{Name: "Bo"})
	eventually(t, "Bo scores", func() bool { return friend.Standings().Total() == 300 })
	p.wear(winningSkin)
	p.look("victory", `text("panel-title") === "Victory" && getComputedStyle($("panel")).opacity === "1"`)
	p.wait(ranking, "seats", "1,Bo,,200 2,Ada,,100")
	eventually(t, "the Go client hears of it", func() bool { return friend.Standings().Outcome == wire.Won })
}
