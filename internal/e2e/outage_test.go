//go:build unix

package e2e

import (
	"context"
	"flag"
	"os"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
)

var downtime = flag.Duration("downtime", 0, "also keep every server down for this long in mid-fight, and hold a cluster to 10 s")

// A fight is Ada, in a browser, and Bo, a Go client, against the Warden.
type fight struct {
	*tab
	bo *client.Client
}

func startFight(t *testing.T, p *tab, address string) fight {
	p.open(link(address)).wait(`shown("confirm")`)
	bo, err := client.Dial(t.Context(), address, client.Options{Name: "Bo", Room: "TEST"})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = bo.Close() })
	bo.PrepareReady(true)
	p.start().wait(`drawn("warden").length === 1`)
	eventually(t, "Bo sees the Warden", func() bool { return warden(bo) != 0 })
	return fight{p, bo}
}

func warden(c *client.Client) uint32 {
	v := c.View()
	if i := slices.IndexFunc(v.Entities, func(e wire.Entity) bool { return v.Kind(e).Name == "warden" }); i >= 0 {
		return v.Entities[i].ID
	}
	return 0
}

// outlives checks that the same fight goes on after an event, and returns how long that took from its start.
func (f fight) outlives(what string, event func()) time.Duration {
	f.t.Helper()
	boss, tick := warden(f.bo), f.bo.View().Tick
	f.holds("window.old = client.welcome")
	began := time.Now()
	event()
	f.wait(`client.welcome !== window.old && client.playing && client.room.seats.every((seat) => !seat.away) && !text("note")`)
	back := eval[uint32](f.tab, "client.mirror.tick")
	f.wait("client.mirror.tick > %d", back)
	eventually(f.t, "Bo plays on", func() bool { return f.bo.Err() == nil && f.bo.View().Tick > back })
	took := time.Since(began)
	f.t.Logf("after %s both played on in %v, from tick %d to %d", what, took.Round(10*time.Millisecond), tick, back)

	f.wait(`drawn("warden")[0]?.entity.id === %d && client.player === 1 && client.room.seats.length === 2`, boss)
	if warden(f.bo) != boss || f.bo.Player() != 2 || back+60 < tick {
		f.t.Fatalf("after %s, Bo is player %d and sees boss %d of %d, at tick %d of %d", what, f.bo.Player(), warden(f.bo), boss, back, tick)
	}
	// Their keys work too.
	f.key("ArrowRight", true)
	_, before := ada(f.bo)
	eventually(f.t, "Ada's ship moves", func() bool { _, ship := ada(f.bo); return ship.Pos.X > before.Pos.X })
	f.key("ArrowRight", false)
	f.bo.PrepareKeys(wire.Shoot)
	f.wait(`visit.figures.some((f) => f.kind.role === 2)`)
	f.bo.PrepareKeys(0)
	f.wait(`!visit.figures.some((f) => f.kind.role === 2)`)
	return took
}

func TestABossFightOutlivesItsServer(t *testing.T) {
	t.Parallel()
	p, s := newTab(t), startProcess(t)
	f := startFight(t, p, s.address)
	f.outlives("SIGTERM", func() { s.stop(syscall.SIGTERM); s.start() })
	f.outlives("SIGKILL", func() {
		s.stop(os.Kill)
		f.look("reconnecting", `/^Connection lost.*\n.*another \d:\d\d/.test(text("note"))`)
		s.start()
	})
	if *downtime > 0 {
		f.outlives("downtime", func() { s.stop(os.Kill); time.Sleep(*downtime); s.start() })
	}
}

func TestABossFightOutlivesItsNode(t *testing.T) {
	t.Parallel()
	p, url := newTab(t), startNATS(t)
	a := startProcess(t, "--nats", url)
	f := startFight(t, p, a.address)

	// The node that dies is the one that both dialled, and that served the page.
	b := startProcess(t, "--nats", url)
	f.wait("visit.session.routes.nodes.length === 1")
	took := f.outlives("SIGKILL", func() { a.stop(os.Kill) })
	a.start()
	f.wait("visit.session.routes.nodes[0].address === %q", a.address)
	f.outlives("SIGTERM", func() { _ = b.cmd.Process.Signal(syscall.SIGTERM) })
	if *downtime == 0 {
		return
	}
	b.stop(os.Kill)
	b.start()
	f.wait("visit.session.routes.nodes[0].address === %q", b.address)
	time.Sleep(time.Second)
	// A frozen process refuses nothing, like a machine that has gone.
	if took = max(took, f.outlives("SIGSTOP", func() { _ = a.cmd.Process.Signal(syscall.SIGSTOP) })); took > 10*time.Second {
		t.Errorf("the cluster took %v to resume", took)
	}
	f.outlives("downtime", func() { a.stop(os.Kill); b.stop(os.Kill); time.Sleep(*downtime); a.start() })
}

func TestThePageSaysWhomTheRoomAwaits(t *testing.T) {
	t.Parallel()
	p, s := newTab(t), startProcess(t)
	f := startFight(t, p, s.address)
	s.stop(syscall.SIGTERM)
	gone, cancel := context.WithCancel(t.Context())
	cancel()
	_ = f.bo.Leave(gone) // which no server hears
	s.start()
	p.look("awaiting", `/Waiting for Bo to return \((\d:\d\d|10:00) left/.test(text("waiting")) && text("confirm-text") === "Play on"`)
	p.click("confirm")
	p.wait(`client.playing && drawn("warden").length === 1`)
}
