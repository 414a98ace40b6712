package e2e

import (
	"flag"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

var starfallSite = flag.String("starfall", "", "time the last boss in Starfall's export, which is in this `folder`")

// slowWorker makes each run of the Go program take four times as long, since Chromium
// throttles pages and not their workers. It reports the time that those runs have taken.
const slowWorker = `{
	const resume = Go.prototype._resume, channel = new BroadcastChannel("busy");
	let busy = 0;
	Go.prototype._resume = function () {
		const began = performance.now();
		resume.call(this);
		for (const end = began + 4 * (performance.now() - began); performance.now() < end;);
		busy += performance.now() - began;
	};
	setInterval(() => channel.postMessage(busy), 100);
}`

// TestStarfallsLastBossOnASlowCPU measures each phase, on Hard. Run it on an idle machine.
func TestStarfallsLastBossOnASlowCPU(t *testing.T) {
	if *starfallSite == "" {
		t.Skip("run with -starfall")
	}
	host := newPortal(t)
	host.site = t.TempDir()
	if err := os.CopyFS(host.site, os.DirFS(*starfallSite)); err != nil {
		t.Fatal(err)
	}
	loaders, _ := filepath.Glob(filepath.Join(host.site, "*", "wasm_exec.js"))
	for _, name := range loaders {
		loader, _ := os.ReadFile(name)
		writeFile(t, name, append(loader, slowWorker...))
	}
	p := newTab(t)
	p.do(chromedp.EmulateViewport(740, 360))
	// Every shot hits, and each phase lasts about 7 s.
	p.before(withSettings(`{ Game: { Spawn: "heart", Invulnerable: true, Choices: "difficulty=Hard" },
		Tuning: "[bullet.bolt]\nradius = 1900\npierce = 9\n[enemy.heart]\ntakes = 0.7" }`))
	p.open(host.files.URL + "/html/4242/")
	p.driver = folderDriver{p.driver}
	p.click("play")
	p.start().key("Space", true)
	call(p, emulation.SetCPUThrottlingRate, emulation.SetCPUThrottlingRateParams{Rate: 4})
	p.holds(`(window.drawnFrames = 0, new BroadcastChannel("busy").onmessage = ({ data }) => (window.busy = data),
		(function count() { drawnFrames++; requestAnimationFrame(count); })())`)
	sample := func() [5]float64 {
		return eval[[5]float64](p, `[performance.now(), client.mirror.tick, drawnFrames, window.busy, client.mirror.entities.size]`)
	}
	for phase := range 3 {
		p.wait(`drawn("heart")[0]?.entity.look === %d`, phase)
		time.Sleep(3 * time.Second) // it takes its place, and fills the field
		from := sample()
		time.Sleep(5 * time.Second)
		to := sample()
		rate := func(i int) float64 { return 1000 * (to[i] - from[i]) / (to[0] - from[0]) }
		t.Logf("phase %d, %.0f entities: %.1f ticks and %.0f frames a second, and the worker is %.0f%% busy", phase+1, to[4], rate(1), rate(2), rate(3)/10)
	}
}
