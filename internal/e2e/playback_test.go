package e2e

import (
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/server"
)

// record makes a replay in which nothing happens, and returns its file.
func record(t *testing.T, ticks string, plugins ...ecs.Plugin) string {
	t.Helper()
	file, tuning := filepath.Join(t.TempDir(), "match.replay"), filepath.Join(t.TempDir(), "idle.toml")
	if err := os.WriteFile(tuning, []byte(peace+"[ship]\nspeed = 0\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	commandWith(t, plugins, new(any), "sim", "--record", file, "--tuning", tuning, "--players", "1", "--invulnerable", "--ticks", ticks)
	return file
}

// watch opens a replay through a relay, and pauses it.
func (p *tab) watch(file string, plugins ...ecs.Plugin) *relay {
	p.t.Helper()
	var viewer struct{ Address string }
	commandWith(p.t, plugins, &viewer, "replay", "watch", file)
	router := newRelay(p.t, viewer.Address)
	p.open("http://" + router.address + "/?watch").wait(`client?.playing && text("position")`)
	p.stroke("Space")
	p.wait("!client.playing")
	return router
}

func (p *tab) stroke(code string) {
	p.t.Helper()
	p.key(code, true)
	p.key(code, false)
}

// dragAndReturn takes a slider's thumb along, and lets go of it where it was. It must be at its least value.
func (p *tab) dragAndReturn(id string) {
	p.t.Helper()
	box := eval[struct{ X, Y, Height float64 }](p, "$(%q).getBoundingClientRect()", id)
	mouse := func(what input.DispatchMouseEventType, dx float64) {
		call(p, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: what, X: box.X + dx, Y: box.Y + box.Height/2, Button: input.MouseButtonLeft, ClickCount: 1})
	}
	mouse(input.DispatchMouseEventTypeMousePressed, 2)
	mouse(input.DispatchMouseEventTypeMouseMoved, 60)
	p.wait("$(%[1]q).value !== $(%[1]q).min", id)
	mouse(input.DispatchMouseEventTypeMouseMoved, 2)
	mouse(input.DispatchMouseEventTypeMouseReleased, 2)
	p.wait("$(%[1]q).value === $(%[1]q).min", id)
}

func TestLongSeekShowsProgressAndABreakKeepsThePlace(t *testing.T) {
	t.Parallel()
	var dragging atomic.Bool
	slow := ecs.NewPlugin("slow", 1, func(w *ecs.World) {
		w.AddSystem(ecs.System{Name: "slow", Stage: ecs.Broadcast, Run: func(*ecs.Rand) {
			if w.Tick() > 20_000 && dragging.Load() {
				time.Sleep(10 * time.Millisecond)
			}
		}})
	})
	p := newTab(t)
	file := record(t, "216600", slow)
	dragging.Store(true)
	router := p.watch(file, slow)
	p.wait(`/^0:00:\d\d \/ 1:00:10$/.test(text("position"))`)

	p.holds("window.welcome = client.welcome")
	p.slide("seek", 36_000)
	p.wait(`/^Seeking… \d+%%$/.test(text("playback-status")) && text("position").startsWith("0:10:00")`)
	p.save("replay-seeking")
	time.Sleep(2500 * time.Millisecond) // the page gives up on a server that is silent for 2 s
	dragging.Store(false)
	p.wait(`client.mirror.tick === 36000 && !text("playback-status")`)
	if !p.holds("client.welcome === welcome") {
		t.Error("the page reconnected during the seek")
	}

	p.slide("rate", 25)
	p.wait("client.room.speed === 25")
	router.cut.Store(true)
	p.wait("visit.session.resuming")
	router.cut.Store(false)
	p.wait(`client.welcome !== welcome && client.mirror.tick === 36000 && !client.playing && client.room.speed === 25 && text("position").startsWith("0:10:00")`)
	p.stroke("Space")
	p.wait("client.mirror.tick > 36000 && client.mirror.tick < 37000")
}

func TestReplayKeysBarAndCutFile(t *testing.T) {
	t.Parallel()
	p := newTab(t)
	file := record(t, "3600")
	whole, err := os.ReadFile(file)
	if err == nil {
		err = os.WriteFile(file, whole[:len(whole)-20], 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	p.watch(file)
	p.wait(`!shown("leave")`) // there is no game to go back to
	for _, step := range []struct {
		key  string
		tick int
	}{{"Home", 0}, {"ArrowRight", 300}, {"ArrowRight", 600}, {"Period", 601}, {"ArrowLeft", 301}, {"Comma", 300}, {"ArrowLeft", 0}} {
		p.stroke(step.key)
		p.wait("client.mirror.tick === %d && client.mirror.started", step.tick)
	}

	p.stroke("ArrowRight")
	p.wait("client.mirror.tick === 300")
	p.reload()
	p.wait("client?.mirror.tick === 300 && !client.playing")
	p.stroke("Home")
	p.wait(`$("seek").valueAsNumber === 0`)

	// The bar now has the focus, and the keys still do the same.
	p.dragAndReturn("seek")
	p.stroke("ArrowRight")
	p.wait(`client.mirror.tick === 300 && $("seek").valueAsNumber === 300`)
	p.stroke("Space")
	p.wait(`$("seek").valueAsNumber > 300`)

	p.stroke("End")
	p.wait(`text("playback-status").startsWith("The recording stops here")`)
	p.save("replay-cut")
	p.stroke("Space")
	p.wait(`client.playing && !text("playback-status")`)
}

func TestSpeedSliderFollowsAfterADragThatEndsWhereItBegan(t *testing.T) {
	t.Parallel()
	s := serve(t, peace, server.Config{})
	p := newTab(t).open(link(s.Addr()))
	p.wait(`shown("speed") && !$("speed").disabled`)
	p.slide("speed", 50)
	p.wait(`client.room.speed === 50 && ($("speed").scrollIntoView(), true)`)
	p.dragAndReturn("speed")
	p.holds("visit.session.send([3, 150])")
	p.wait(`text("speed-value") === "150%%"`)
}
