package e2e

import (
	"testing"

	"github.com/sortie-engine/sortie/server"
)

// crowdErrors draws one crowd of glowing stamps twice, merged and one by one, over a
// backdrop and across every edge. It gives the greatest and the mean difference of a channel.
const crowdErrors = `await (async () => {
	const { Crowd, Stamp } = await import("/draw/crowd.js");
	let seed = 1;
	const random = (n) => (seed = (seed * 48271) % 0x7fffffff) % n;
	const stamps = [[9, 7, "#f4a"], [32, 20, "#4af8"], [33, 33, "#fc4"], [70, 12, "#3f6"], [5, 5, "#0000"]].map(([width, height, colour]) => {
		const g = new OffscreenCanvas(width, height).getContext("2d");
		Object.assign(g, { fillStyle: colour, shadowColor: colour, shadowBlur: 3 });
		g.fillRect(2, 2, width - 4, height - 4);
		return new Stamp(g.canvas.transferToImageBitmap());
	});
	const area = { left: 13, top: 9, width: 250, height: 150 }, crowd = new Crowd(area);
	const draw = (list, merged) => {
		const g = Object.assign(document.createElement("canvas"), { width: 300, height: 200 }).getContext("2d");
		g.fillStyle = "#235";
		g.fillRect(0, 0, 300, 200);
		for (const [stamp, x, y] of list) merged ? crowd.add(stamp, x, y) : g.drawImage(stamp.bitmap, x, y);
		crowd.draw(g);
		return g.getImageData(area.left, area.top, area.width, area.height).data;
	};
	return [1500, 400, 10].map((count) => {
		const list = Array.from({ length: count }, () => [stamps[random(stamps.length)], random(340) - 60, random(220) - 30]);
		const want = draw(list, false), errors = Array.from(draw(list, true), (got, i) => Math.abs(got - want[i]));
		return { Count: count, Most: errors.reduce((a, b) => Math.max(a, b)), Mean: errors.reduce((a, b) => a + b) / errors.length };
	});
})()`

func TestAMergedCrowdLooksAsItsPicturesDo(t *testing.T) {
	t.Parallel()
	eachBrowser(t, func(t *testing.T, newTab opener) {
		p := newTab(t).open("http://" + serve(t, peace, server.Config{}).Addr() + "/")
		for _, e := range eval[[]struct{ Count, Most, Mean float64 }](p, "%s", crowdErrors) {
			t.Logf("%v stamps: a channel differs by %v at most, and by %.2f on average", e.Count, e.Most, e.Mean)
			if e.Most > 16 || e.Mean > 2 {
				t.Error("that could be seen")
			}
		}
	})
}
