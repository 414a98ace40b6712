package e2e

import (
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// A workshop is a copy of the examples, for a test to edit.
type workshop struct {
	t   *testing.T
	dir string
}

func (w workshop) edit(file, old, replacement string) {
	w.t.Helper()
	path := filepath.Join(w.dir, file)
	text, err := os.ReadFile(path)
	if err != nil || !strings.Contains(string(text), old) {
		w.t.Fatalf("%s lacks %q: %v", file, old, err)
	}
	if err := os.WriteFile(path, []byte(strings.Replace(string(text), old, replacement, 1)), 0o600); err != nil {
		w.t.Fatal(err)
	}
}

// freeAddress returns one at which each build can listen in turn.
func freeAddress(t *testing.T) string {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer l.Close()
	return l.Addr().String()
}

func TestTheCampaignsBossIsChangedInMidFight(t *testing.T) {
	p, w := newTab(t), workshop{t, t.TempDir()}
	engine, _ := filepath.Abs("../..")
	if err := os.CopyFS(w.dir, os.DirFS("../../examples")); err != nil {
		t.Fatal(err)
	}
	w.edit("go.mod", "=> ../", "=> "+filepath.ToSlash(engine))
	t.Chdir(filepath.Join(w.dir, "campaign"))
	var served struct{ URL string }
	command(t, &served, "dev", "--listen", freeAddress(t), "--spawn", "warden", "--invulnerable")
	if *screenshots != "" {
		p.do(chromedp.EmulateViewport(1280, 776))
	}
	p.open(served.URL + "?room=TEST&name=Ada")

	// A long error leaves the lobby's buttons free.
	const bosses, fans = "campaign/starfall/bosses.go", "Fan(orb, 7, 80*deg, Aimed, bow)"
	mistakes := "Seq(" + strings.Repeat("missing,\n", 20) + ")"
	w.edit(bosses, fans, mistakes)
	p.wait(`text("problem").includes("missing") && [...document.querySelectorAll("#confirm, #workbench button")].every((button) => {
		const { x, y, width, height } = button.getBoundingClientRect();
		return button.contains(document.elementFromPoint(x + width / 2, y + height / 2));
	})`)
	p.save("dev-lobby")
	w.edit(bosses, mistakes, fans)
	p.wait(`!shown("problem")`)
	p.start()
	p.wait(`shown("workbench") && text("boss-name") === "The Warden" && drawn("orb").length > 9`)
	const boss = `drawn("warden")[0]?.entity.id`
	id := eval[int](p, boss)
	p.key("Digit3", true) // a checkpoint, which must outlast the builds
	marked := eval[int](p, "client.mirror.tick")
	p.save("dev-before")

	w.edit(bosses, fans, "Ring(nova, 16")
	p.wait(`text("problem").includes("bosses.go") && client.playing`)
	p.save("dev-mistake")

	// The page notes the longest time in which the match stood still.
	p.holds(`(() => { let tick, at = performance.now(); window.gap = 0; return setInterval(() => {
		if (client.mirror.tick !== tick) [window.gap, tick, at] = [Math.max(window.gap, performance.now() - at), client.mirror.tick, performance.now()];
	}, 10); })()`)
	began := time.Now()
	w.edit(bosses, "Ring(nova, 16", "Ring(nova, 16)")
	p.wait(`!shown("problem") && drawn("nova").length >= 32 && %s === %d`, boss, id)
	t.Logf("the new rings were seen %v after the save, and the match stood still for %.0f ms", time.Since(began), eval[float64](p, "window.gap"))
	p.save("dev-after")

	w.edit(bosses, "Ring(nova, 16)", `Call(func(Actor) { panic("overheated") })`)
	p.wait(`text("problem").includes("overheated") && text("problem").includes("bosses.go") && !client.playing`)
	p.save("dev-panic")
	w.edit(bosses, `Call(func(Actor) { panic("overheated") })`, "Call(func(a Actor) { for n := range map[int]int{1: 0, 2: 0} { a.Game().Ships()[0].Score += n; break } })")
	p.wait(`text("problem").includes("not deterministic") && !text("problem").includes("overheated") && client.playing && %s === %d`, boss, id)

	p.key("Digit2", true)
	p.wait("client.room.speed === 20")
	p.key("Digit1", true)
	p.wait("!client.playing")
	tick := eval[int](p, "client.mirror.tick")
	p.key("Digit1", true)
	p.wait(`client.mirror.tick === %d && document.getElementById("stepping").checkVisibility() && shown("boss")`, tick+1)
	p.save("dev-step")
	p.key("Digit4", true)
	p.wait(`Math.abs(client.mirror.tick - %d) < 120 && client.mirror.tick < %d && %s === %d`, marked, tick, boss, id)
	p.save("dev-checkpoint")
}
