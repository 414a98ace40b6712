package e2e

import (
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/systems/bullet"
	"github.com/sortie-engine/sortie/systems/ship"
	"github.com/sortie-engine/sortie/systems/weapon"
)

// serveGear starts a game with four buttons. Soon after the second, the ship gets the
// next speed and the other weapon, which the page cannot foresee; the third scores.
func serveGear(t *testing.T, link server.BadLink) *server.Server {
	t.Helper()
	needChromium(t)
	const ms = fixed.Millisecond
	pellet := &bullet.Kind{Name: "pellet", Friendly: true, Speed: 550 * fixed.PixelPerSecond}
	ray := &bullet.Kind{Name: "ray", Friendly: true, Size: fixed.Pixels(40, 8), Speed: 900 * fixed.PixelPerSecond}
	spread := &weapon.Kind{Name: "spread", Levels: []weapon.Level{{Every: 190 * ms, Volley: weapon.Fan(pellet, 3, 30*fixed.Degree)}}}
	laser := &weapon.Kind{
		Name: "laser", Levels: []weapon.Level{{Every: 110 * ms, Volley: weapon.One(ray)}},
		Charges: []weapon.Charge{{After: 600 * ms, Volley: weapon.One(pellet)}}, ChargeButton: ship.Button{Key: wire.Button1, Label: "Charge"},
	}
	ring := []wire.Look{{Shape: "ring", Color: 0xffc04d}}
	pod := &ship.Pod{Name: "pod", Looks: ring, Offset: fixed.Pixels(60, 0), Blocks: true}
	moon := &ship.Pod{Name: "moon", Looks: ring, Size: fixed.Pixels(16, 16), Radius: 80 * fixed.Pixel, Turn: 200 * fixed.Degree}

	type refits struct{ Count, Ticks int }
	refit := &ship.Gear[refits]{
		Name: "refit", Needs: []ecs.Plugin{spread, laser, pod, moon}, Button: ship.Button{Key: wire.Button2, Label: "Refit"},
		Born:    func(s ship.Ship, _ *refits) { pod.Give(s); moon.Give(s) },
		Pressed: func(_ ship.Ship, r *refits) { r.Ticks = 20 },
		Tick: func(s ship.Ship, r *refits) {
			if r.Ticks--; r.Ticks != 0 {
				return
			}
			s.SetSpeed(fixed.Ratio(130+30*(r.Count%3)) * fixed.Percent)
			[]*weapon.Kind{spread, laser}[r.Count%2].Arm(s, 1)
			r.Count++
		},
	}
	score := &ship.Gear[struct{}]{
		Name: "score", Button: ship.Button{Key: wire.Button3, Label: "<b>Score"}, Pressed: func(s ship.Ship, _ *struct{}) { s.Score++ },
	}
	focus := &ship.Gear[struct{}]{Name: "focus", Button: ship.Button{Key: wire.Button4, Label: "Precise steering", Speed: 50 * fixed.Percent}}
	return serveAs(t, server.Config{Rules: gametest.Rules(t, midfield, refit, score, focus), BadLink: link})
}

// watchPrediction counts each snapshot that moves the ship as it is drawn, and
// each shot of the server's that is not where one was predicted.
const watchPrediction = `await (async () => {
	const { positionAt } = await import("/net/records.js");
	const { pilot } = client, receive = client.receive.bind(client), takeShift = pilot.takeShift.bind(pilot);
	const known = new Set();
	Object.assign(window, { shifts: 0, strays: 0, foreseen: 0 });
	pilot.takeShift = () => {
		const shift = takeShift();
		if (Math.hypot(shift.x, shift.y) >= 1) shifts++;
		return shift;
	};
	client.receive = (message, now) => {
		const predicted = visit.scene.frame(now).figures.map((f) => f.entity).filter((e) => e.id === 0);
		const events = receive(message, now), { tick, entities } = client.mirror;
		for (const shot of entities.values()) {
			if (client.catalogue.kinds[shot.kind].role !== 2 || known.has(shot.id)) continue;
			known.add(shot.id);
			const at = positionAt(shot, tick);
			const same = (e) => e.kind === shot.kind && Math.hypot(positionAt(e, tick).x - at.x, positionAt(e, tick).y - at.y) < 60000;
			if (predicted.some(same)) foreseen++;
			else strays++;
		}
		return events;
	};
	return true;
})()`

func TestASpeedUpAndANewWeaponArePredictedExactlyAt150ms(t *testing.T) {
	s := serveGear(t, server.BadLink{Latency: 150 * time.Millisecond})
	p := newTab(t).open(link(s.Addr())).start()
	p.overlay()
	p.wait(`/round trip(1[5-9]\d|[2-9]\d\d) ms/.test(text("debug"))`)
	p.wait("%s", watchPrediction)
	p.key("Space", true)

	// On a busy machine the round trip is not always steady, so look for a
	// change during which it is. A fault in prediction would show at every one.
	const errors = "client.pilot.corrected + shifts + strays"
	changes := 0
	eventually(t, "a change of speed and weapon in flight, with no error", func() bool {
		way := "ArrowRight"
		if p.holds("ship.x > 900") {
			way = "ArrowLeft"
		}
		// The arrow stays down throughout, so that a late input is not taken for a fault.
		p.key(way, true)
		defer p.key(way, false)
		p.wait("client.pilot.inputs.inForce.keys & %d && client.pilot.inputs.pending.length === 0", wire.Left|wire.Right)
		before := eval[struct{ Errors, Shots, Speed int }](p,
			"(visit.scene.frame(performance.now()), { Errors: %s, Shots: foreseen, Speed: client.pilot.start.helm.now.speed })", errors)
		p.key("KeyC", true)
		p.key("KeyC", false)
		p.wait("client.pilot.start.helm.now.speed !== %d", before.Speed)
		p.wait("foreseen + strays > %d", eval[int](p, "foreseen + strays")+2)
		changes++
		return p.holds("%s === %d && foreseen > %d && ship.x > 0 && ship.x < 1856", errors, before.Errors, before.Shots+2)
	})
	t.Logf("%d changes: %s", changes, eval[string](p, "`${client.pilot.corrected} of ${client.pilot.checked} snapshots corrected the ship "+
		"and ${shifts} moved it; ${foreseen} shots were foreseen and ${strays} not`"))
}

func TestPodsAreDrawnOnTheShipAsPredicted(t *testing.T) {
	t.Parallel()
	s := serveGear(t, server.BadLink{Latency: 150 * time.Millisecond})
	p := newTab(t).open(link(s.Addr())).start()
	p.key("KeyC", true)
	p.key("Space", true)
	p.key("ArrowLeft", true)
	p.key("ArrowUp", true)
	p.wait("ship.x < 750")
	off := eval[[]float64](p, `["pod", "moon"].map((name) => {
		const pod = visit.figures.find((f) => f.kind.name === name);
		return Math.hypot(pod.x + pod.width / 2 - ship.x - ship.width / 2, pod.y + pod.height / 2 - ship.y - ship.height / 2);
	}).map((distance) => Math.round(distance * 100) / 100)`)
	if len(off) != 2 || off[0] != 60 || off[1] != 80 {
		t.Errorf("the pod and the moon are drawn %v px from the ship, want 60 and 80", off)
	}
	p.wait(`shown("legend") && text("legend").includes("<b>Score")`)
}

func TestButtonsOnTouchAndGamepad(t *testing.T) {
	t.Parallel()
	s := serveGear(t, server.BadLink{})
	p := newTab(t).before(`
		window.pad = { index: 0, id: "pad", connected: true, mapping: "standard", axes: [0, 0], buttons: Array.from({ length: 17 }, () => ({ pressed: false })) };
		navigator.getGamepads = () => [pad];`)
	p.do(chromedp.EmulateViewport(360, 700, chromedp.EmulateMobile, chromedp.EmulateTouch))
	p.open(link(s.Addr())).wait(`shown("confirm")`)
	p.do(chromedp.Tap(chromedp.ID("confirm")))
	p.wait(`ship && $("buttons").children.length === 4 && !shown("legend")`)
	watcher := join(t, s, client.Options{Spectate: true})
	scores := func(n int32) {
		t.Helper()
		eventually(t, "the button scores", func() bool { _, ship := ada(watcher); return ship.Values[wire.ShipScore] == n })
	}

	at := eval[struct{ X, Y float64 }](p, `(({ x, y }) => ({ X: x + 32, Y: y + 32 }))($("buttons").children[2].getBoundingClientRect())`)
	touch := func(what input.DispatchTouchEventType, points ...*input.TouchPoint) {
		call(p, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: what, TouchPoints: append([]*input.TouchPoint{}, points...)})
	}
	touch(input.DispatchTouchEventTypeTouchStart, &input.TouchPoint{X: at.X, Y: at.Y})
	scores(1)
	p.wait("client.pilot.inputs.held.keys === %d", wire.Button3|wire.Shoot)
	touch(input.DispatchTouchEventTypeTouchEnd)
	p.wait("client.pilot.inputs.held.keys === 0")

	p.wait("pad.buttons[3].pressed = true")
	scores(2)
	p.do(chromedp.EmulateViewport(740, 360, chromedp.EmulateMobile, chromedp.EmulateTouch))
	p.wait("!renderer.view.turned")
}
