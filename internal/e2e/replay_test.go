package e2e

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/examples/all"
	"github.com/sortie-engine/sortie/server/cli"
)

// command runs the command line until the test ends, and decodes what it prints.
func command(t *testing.T, result any, args ...string) {
	t.Helper()
	commandWith(t, all.Plugins(), result, args...)
}

func commandWith(t *testing.T, plugins []ecs.Plugin, result any, args ...string) {
	t.Helper()
	ctx, stop := context.WithCancel(context.Background())
	printed, stdout := io.Pipe()
	status := make(chan int, 1)
	go func() {
		defer stdout.Close()
		status <- cli.Run(ctx, append(args, "--json"), stdout, t.Output(), plugins...)
	}()
	t.Cleanup(func() {
		stop()
		if s := <-status; s != 0 {
			t.Errorf("%q ended with status %d", args, s)
		}
	})
	err := json.NewDecoder(printed).Decode(result)
	go func() { _, _ = io.Copy(io.Discard, printed) }()
	if err != nil {
		t.Fatal(args, err)
	}
}

func TestWatchReplay(t *testing.T) {
	t.Parallel()
	p := newTab(t)
	file := filepath.Join(t.TempDir(), "match.replay")
	var match struct{ Ticks, Score int }
	var viewer struct{ URL string }
	command(t, &match, "sim", "--record", file, "--ticks", "10800", "--invulnerable")
	command(t, &viewer, "replay", "watch", file)

	p.open(viewer.URL).wait(`client?.playing && drawn("ship").length === 4 && text("position").endsWith("/ 3:00")`)
	p.click("playback-toggle")
	p.wait("!client.playing")

	// Forwards, back, and forwards again to the same picture.
	const picture = "visit.figures.map((f) => [f.entity.id, f.x, f.y].join()).sort().join(' ')"
	seek := func(tick int, position string) string {
		p.slide("seek", tick)
		p.wait(`client.mirror.tick === %d && text("position").startsWith(%q)`, tick, position)
		return eval[string](p, "(await new Promise(requestAnimationFrame), await new Promise(requestAnimationFrame), %s)", picture)
	}
	first, other, again := seek(6000, "1:40"), seek(600, "0:10"), seek(6000, "1:40")
	if first != again || first == other {
		t.Errorf("tick 6000 is drawn as\n%s\nand then as\n%s\nand tick 600 as\n%s", first, again, other)
	}
	p.look("replay", "true")

	p.slide("rate", 800)
	p.wait("client.room.speed === 800")
	seek(match.Ticks-600, "2:50")
	p.press("p")
	p.wait("client.mirror.tick === %d && !client.playing", match.Ticks)
	p.wait("[...client.ships().values()].reduce((sum, ship) => sum + ship.values[1], 0) === %d && client.meter.resyncs === 0", match.Score)
	p.wait(`text("panel-title") === "End of replay" && text("panel-note").endsWith((%d).toLocaleString() + " points")`, match.Score)
	p.wait(`$("seats").querySelectorAll(".rank").length === 4 && !shown("leave")`)
	p.look("replay-end", "true")
}

func TestLostMatchReplaysAgain(t *testing.T) {
	t.Parallel()
	p := newTab(t)
	file := filepath.Join(t.TempDir(), "match.replay")
	var match struct{ Ticks int }
	var viewer struct{ URL string }
	hopeless := filepath.Join(t.TempDir(), "hopeless.toml")
	if err := os.WriteFile(hopeless, []byte("ship.speed = 0\nplayer_missile.damage = 0"), 0o600); err != nil {
		t.Fatal(err)
	}
	command(t, &match, "sim", "--record", file, "--tuning", hopeless, "--players", "1", "--wave", "9")
	command(t, &viewer, "replay", "watch", file)

	p.open(viewer.URL).wait(`text("position")`)
	p.slide("seek", match.Ticks)
	p.wait(`text("panel-title") === "Game over"`)
	p.click("playback-toggle")
	p.wait("client.playing && client.mirror.tick < %d", match.Ticks)
}
