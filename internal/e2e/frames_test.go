package e2e

// This file needs nothing that is newer than release 2, so a copy of it measures that release too.

import (
	"flag"
	"fmt"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/chromedp"

	"github.com/sortie-engine/sortie/internal/gametest/storm"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/game"
)

var (
	frameTime  = flag.Duration("frames", 0, "run the FrameTime tests, and time the frames of each scene for this long")
	frameWidth = flag.Int64("width", 1280, "the width of the window in the FrameTime tests; its height is 9/16 of that")
)

// TestFrameTimeOfBullets measures the page among rings of bullets, half of which curve.
func TestFrameTimeOfBullets(t *testing.T) {
	for _, bullets := range []int{5_000, 20_000} {
		t.Run(fmt.Sprint(bullets), func(t *testing.T) {
			p := newTimedTab(t)
			rules, err := game.NewRules(storm.Rings(bullets))
			if err == nil {
				rules, err = rules.Tune([]byte("game.entity_limit = 30000"))
			}
			if err != nil {
				t.Fatal(err)
			}
			s := serveAs(t, server.Config{Rules: rules, Game: game.Options{Seed: 1, Invulnerable: true}})
			p.open(link(s.Addr())).start()
			p.timeFrames(bullets * 98 / 100)
		})
	}
}

func newTimedTab(t *testing.T) *tab {
	t.Helper()
	if *frameTime == 0 {
		t.Skip("run with -frames 5s")
	}
	p := newTab(t)
	p.do(chromedp.EmulateViewport(*frameWidth, *frameWidth*9/16))
	return p
}

// timeFrames waits until a frame has some number of figures, and then logs what a
// frame costs. The time is processor time of the tab's whole process: reading
// messages, scripts, collecting garbage, layout and, with no GPU, filling in the
// canvas. The process that puts the canvas in the window is left out.
func (p *tab) timeFrames(figures int) {
	p.t.Helper()
	p.wait("visit.figures.length >= %d", figures)
	p.holds(`(window.counted = 0, requestAnimationFrame(function count() { window.counted++; requestAnimationFrame(count); }))`)
	devTools[struct{}](p, "Performance.enable", object{"timeDomain": "threadTicks"})
	before := p.counters()
	time.Sleep(*frameTime)
	after := p.counters()
	frames := after["drawn"] - before["drawn"]
	each := func(name string) float64 { return 1000 * (after[name] - before[name]) / frames }
	p.t.Logf("%d figures: %.1f ms a frame, of which %.1f on the main thread and %.1f in scripts; %.1f frames a second",
		eval[int](p, "visit.figures.length"), each("ProcessTime"), each("TaskDuration"), each("ScriptDuration"), 1000/each("Timestamp"))

	// Sampling slows the page, so it has a turn of its own.
	devTools[struct{}](p, "HeapProfiler.startSampling", object{
		"samplingInterval": 8192, "includeObjectsCollectedByMajorGC": true, "includeObjectsCollectedByMinorGC": true,
	})
	frames = -eval[float64](p, "window.counted")
	time.Sleep(*frameTime / 2)
	frames += eval[float64](p, "window.counted")
	heap := devTools[heapProfile](p, "HeapProfiler.stopSampling", object{}).Profile.Head
	p.t.Logf("allocated for a frame: %.1f KB in drawing it, %.1f KB in all", heap.within("frame")/frames/1000, heap.total()/frames/1000)

	p.save(fmt.Sprintf("frames-%d", figures))
	if n := eval[int](p, "client.meter.resyncs"); n != 0 {
		p.t.Errorf("the page fell out of step %d times", n)
	}
}

func devTools[R any](p *tab, method string, params object) R {
	p.t.Helper()
	return call(p, cdp.Command[object, R]{Method: method}, params)
}

// counters returns Chromium's metrics, whose times are in seconds, and the frames drawn.
func (p *tab) counters() map[string]float64 {
	p.t.Helper()
	type metric struct {
		Name  string  `json:"name"`
		Value float64 `json:"value"`
	}
	type result struct {
		Metrics []metric `json:"metrics"`
	}
	counters := map[string]float64{"drawn": eval[float64](p, "window.counted")}
	for _, m := range devTools[result](p, "Performance.getMetrics", object{}).Metrics {
		counters[m.Name] = m.Value
	}
	return counters
}

// A heapProfile is a tree of calls, with the bytes that each allocated itself.
type heapProfile struct {
	Profile struct {
		Head allocations `json:"head"`
	} `json:"profile"`
}

type allocations struct {
	CallFrame struct {
		FunctionName string `json:"functionName"`
	} `json:"callFrame"`
	SelfSize float64       `json:"selfSize"`
	Children []allocations `json:"children"`
}

func (a allocations) total() float64 {
	sum := a.SelfSize
	for _, child := range a.Children {
		sum += child.total()
	}
	return sum
}

// within returns what was allocated during calls of a function.
func (a allocations) within(function string) (sum float64) {
	if a.CallFrame.FunctionName == function {
		return a.total()
	}
	for _, child := range a.Children {
		sum += child.within(function)
	}
	return sum
}
