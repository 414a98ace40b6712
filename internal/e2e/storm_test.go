package e2e

import (
	"flag"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/sortie-engine/sortie/internal/gametest/storm"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/game"
)

var frameTime = flag.Duration("frames", 0, "count the frames of TestStorm for this long, at each size of window")

// TestStorm flies through 2,000 bullets, half of them curving.
func TestStorm(t *testing.T) {
	p := newTab(t)
	rules, err := game.NewRules(storm.Rings(2000))
	if err != nil {
		t.Fatal(err)
	}
	s := serveAs(t, server.Config{Rules: rules, Game: game.Options{Seed: 1, Invulnerable: true}})

	p.open(link(s.Addr())).wait(`shown("panel")`)
	p.start().key("Space", true)
	p.wait(`drawn("spark").length > 1900`)
	if !p.holds(`drawn("spark").every((f) => f.entity.trajectory && Math.cos(f.angle) * f.stepX + Math.sin(f.angle) * f.stepY < 0)`) {
		t.Error("a bullet has no course, or does not point the way that it flies")
	}
	for _, size := range [][2]int64{{1280, 720}, {1920, 1080}} {
		if *frameTime == 0 {
			break
		}
		p.do(chromedp.EmulateViewport(size[0], size[1]))
		time.Sleep(time.Second) // for the pictures to be painted
		p.holds(`(window.count ??= (now) => { times.push(now); requestAnimationFrame(count); }, window.times || requestAnimationFrame(count), window.times = [])`)
		time.Sleep(*frameTime)
		rate := eval[float64](p, `1000 * (times.length - 1) / (times.at(-1) - times[0])`)
		t.Logf("%d × %d: %.1f frames a second", size[0], size[1], rate)
	}
	p.save("storm")
	if n := eval[int](p, "client.meter.resyncs"); n != 0 {
		t.Errorf("the page fell out of step %d times", n)
	}
}
