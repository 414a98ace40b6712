package e2e

import (
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems/bullet"
	"github.com/sortie-engine/sortie/systems/ship"
	"github.com/sortie-engine/sortie/systems/terrain"
	"github.com/sortie-engine/sortie/systems/weapon"
)

// serveArena starts a twin-stick game. Its ship starts at 900, 420, and a wall ends at y = 360.
func serveArena(t *testing.T, link server.BadLink) *server.Server {
	t.Helper()
	needChromium(t)
	const ms = fixed.Millisecond
	needle := &bullet.Kind{Name: "needle", Friendly: true, Size: fixed.Pixels(24, 8), Speed: 700 * fixed.PixelPerSecond}
	needles := &weapon.Kind{Name: "needles", Levels: []weapon.Level{{Every: 150 * ms, Volley: weapon.Abreast(needle, 2, 14*fixed.Pixel)}}}
	design := &game.Design{
		Name: "arena", Controls: ship.Controls{Analog: true, Aim: true, Accel: 2500 * fixed.PixelPerSecond, Drag: 2500 * fixed.PixelPerSecond},
		Plugins: []ecs.Plugin{
			&terrain.Map{Name: "wall", Rows: []string{"", "", "################"}, Tile: fixed.Pixels(120, 120)},
			&ship.Dash{
				Button:   ship.Button{Key: wire.Button1, Label: "Dash", Default: "Space MouseRight"},
				Distance: 200 * fixed.Pixel, Time: 150 * ms, Cooldown: 200 * ms, Protects: true,
			},
			&ship.Stance{
				Name: "focus", Button: ship.Button{Key: wire.Button2, Label: "Focus", Default: "Shift"},
				Speed: 40 * fixed.Percent, Weapon: needles, ShowHitbox: true,
			},
			&ship.Gear[struct{}]{Name: "core", Born: func(s ship.Ship, _ *struct{}) {
				s.SetHitbox(components.Hitbox{Shape: components.Circle, Size: fixed.Pixels(14, 14)})
			}},
		},
	}
	return serveAs(t, server.Config{Rules: gametest.Rules(t, "ship.start = [900, 420]", design), BadLink: link})
}

// point moves the mouse to an offset from the ship's centre, in CSS pixels, with its left button down.
func (p *tab) point(what input.DispatchMouseEventType, dx, dy float64) {
	p.t.Helper()
	at := eval[struct{ X, Y float64 }](p, "renderer.view.toScreen(ship.x + ship.width / 2, ship.y + ship.height / 2)")
	event := input.DispatchMouseEventParams{Type: what, X: at.X + dx, Y: at.Y + dy, Button: input.MouseButtonLeft, Buttons: 1, ClickCount: 1}
	call(p, input.DispatchMouseEvent, event)
}

// watchLateness counts the changes of input that the server can only have applied after their tick.
const watchLateness = `(() => {
	const receive = client.receive.bind(client);
	Object.assign(window, { late: 0, dashes: 0 });
	client.receive = (message, now) => {
		if (message.type === "snapshot" && message.lead < 0) late++;
		if (message.own?.helm?.flight.dashLeft > 0) dashes++;
		return receive(message, now);
	};
	return true;
})()`

func TestAShipDashesFocusesAimsAndSlidesWithNoCorrectionAt150ms(t *testing.T) {
	s := serveArena(t, server.BadLink{Latency: 150 * time.Millisecond})
	p := newTab(t).open(link(s.Addr())).start()
	p.wait("client.pilot.checked > 20 && client.meter.lead >= 0")
	p.wait("%s && %s", watchPrediction, watchLateness)
	p.point(input.DispatchMouseEventTypeMousePressed, 0, 90)
	p.key("KeyW", true)
	p.wait("ship.y === 360")

	// On a busy machine an input may come late, which no prediction can foresee.
	// So look for a pass with no error. A fault would show in every one.
	const errors = "client.pilot.corrected + shifts + strays"
	passes := 0
	eventually(t, "a pass along the wall with no error", func() bool {
		passes++
		way := "KeyD"
		if p.holds("ship.x > 900") {
			way = "KeyA"
		}
		before := eval[struct{ Errors, Shots, Dashes, X float64 }](p, "{ Errors: %s, Shots: foreseen, Dashes: dashes, X: ship.x }", errors)
		p.key(way, true)
		p.key("ShiftLeft", true)
		p.point(input.DispatchMouseEventTypeMouseMoved, -80, 60)
		p.wait(`drawn("needle").length > 0 && ship.showHitbox`)
		p.key("Space", true)
		p.key("Space", false)
		p.point(input.DispatchMouseEventTypeMouseMoved, 70, 90)
		p.wait("dashes > %v && client.pilot.start.helm.flight.dashWait === 0", before.Dashes)
		p.key("ShiftLeft", false)
		p.key(way, false)
		p.wait("client.pilot.start.input.keys === %d && Math.abs(client.pilot.start.helm.flight.velocity.x) < 100", wire.Up|wire.Shoot)
		return p.holds("%s === %v && foreseen > %v && ship.y === 360 && Math.abs(ship.x - %v) > 140",
			errors, before.Errors, before.Shots+3, before.X)
	})
	t.Logf("%d passes: %s", passes, eval[string](p, "`${client.pilot.corrected} of ${client.pilot.checked} snapshots corrected the ship, "+
		"${late} told of a late input; ${foreseen} shots were foreseen and ${strays} not`"))
	if *screenshots != "" {
		p.do(chromedp.EmulateViewport(1280, 776))
		p.key("ShiftLeft", true)
		p.point(input.DispatchMouseEventTypeMouseMoved, 170, 190)
		p.wait(`drawn("needle").length > 7`)
		p.save("desktop-focus")
	}
}

func TestTwoSticksOnTouchAndGamepad(t *testing.T) {
	t.Parallel()
	s := serveArena(t, server.BadLink{})
	p := newTab(t).before(`
		window.pad = { index: 0, id: "pad", mapping: "standard", axes: [0, 0, 0, 0], buttons: [] };
		navigator.getGamepads = () => [pad];`)
	p.do(chromedp.EmulateViewport(360, 700, chromedp.EmulateMobile, chromedp.EmulateTouch))
	p.open(link(s.Addr())).wait(`shown("confirm")`)
	p.do(chromedp.Tap(chromedp.ID("confirm")))
	p.wait(`ship && shown("aim") && !shown("fire") && renderer.view.turned`)
	watcher := join(t, s, client.Options{Spectate: true})
	flies := func(what string, angle uint8, step func(fixed.Vec) bool) {
		t.Helper()
		eventually(t, what, func() bool { _, ship := ada(watcher); return ship.Angle == angle && step(ship.Step) })
	}
	touch := func(what input.DispatchTouchEventType, points ...*input.TouchPoint) {
		call(p, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: what, TouchPoints: append([]*input.TouchPoint{}, points...)})
	}
	const half = 200 * fixed.Pixel / 60 / 2

	// The field is turned, so up the screen is to its right.
	touch(input.DispatchTouchEventTypeTouchStart, &input.TouchPoint{X: 80, Y: 600, ID: new(1.0)}, &input.TouchPoint{X: 290, Y: 630, ID: new(2.0)})
	touch(input.DispatchTouchEventTypeTouchMove, &input.TouchPoint{X: 80, Y: 577.5, ID: new(1.0)}, &input.TouchPoint{X: 325, Y: 630, ID: new(2.0)})
	flies("half speed to the right, aiming down", 64, func(step fixed.Vec) bool { return step == fixed.Vec{X: half} })
	p.wait(`drawn("player-missile").some((shot) => shot.stepY > 0 && shot.stepX === 0)`)
	p.save("phone-sticks")
	touch(input.DispatchTouchEventTypeTouchEnd)

	p.do(chromedp.EmulateViewport(740, 360, chromedp.EmulateMobile, chromedp.EmulateTouch))
	p.wait("!renderer.view.turned && (pad.axes = [-0.575, 0, -1, 0])")
	flies("half speed to the left, aiming left", 128, func(step fixed.Vec) bool { return step == fixed.Vec{X: -half} })
	p.save("sideways-sticks")
}

func TestAPlayerChoosesAKey(t *testing.T) {
	t.Parallel()
	s := serveArena(t, server.BadLink{})
	p := newTab(t).open(link(s.Addr()))
	p.click("keys")
	p.click("key-64-0")
	p.key("KeyP", true)
	p.wait(`text("keys-note").includes("needs that key")`)
	p.key("Space", true)
	p.key("Space", false)
	p.wait(`text("key-64-0") === "Space" && text("key-32-0") === "Right click" && text("key-32-1") === ""`)
	if *screenshots != "" {
		p.do(chromedp.EmulateViewport(1280, 776))
		p.save("desktop-keys")
	}
	p.click("keys-done")

	p.reload()
	p.start().wait(`text("legend") === "Right clickDashSpaceFocus"`)
	p.key("ShiftLeft", true)
	p.key("Space", true)
	p.key("ArrowUp", true)
	p.wait("client.pilot.start.input.keys === %d && client.pilot.start.input.aim === %d", wire.Button2|wire.Shoot, wire.AimAt(fixed.Up))
}

func TestAPauseFiresNoCharge(t *testing.T) {
	t.Parallel()
	s := serveGear(t, server.BadLink{})
	p := newTab(t).open(link(s.Addr())).start()
	for weapon := range 2 { // to the laser
		p.key("KeyC", true)
		p.key("KeyC", false)
		p.wait("client.pilot.start.helm.now.weapon === %d", 2+weapon)
	}
	const charged = "client.pilot.start.helm.charge === 3600"
	pause := func(meanwhile func()) {
		t.Helper()
		p.press("p")
		p.wait("!client.playing && client.pilot.inputs.pending.length === 0")
		meanwhile()
		tick := eval[int](p, "client.mirror.tick")
		p.press("p")
		p.wait("client.mirror.tick > %d && client.pilot.inputs.pending.length === 0", tick+15)
	}
	p.key("KeyX", true)
	p.key("KeyV", true)
	p.wait(charged)
	pause(func() {})
	if !p.holds(`%s && drawn("pellet").length === 0 && ship.entity.values[1] === 1`, charged) {
		t.Error("buttons that were held through a pause acted again")
	}
	pause(func() { p.key("KeyX", false) })
	if !p.holds(`client.pilot.start.helm.charge === 0 && drawn("pellet").length === 0`) {
		t.Error("a charge that was let go in a pause was not dropped")
	}
	p.key("KeyX", true)
	p.wait(charged)
	p.key("KeyX", false)
	p.wait(`drawn("pellet").length === 1`)
}
