package e2e

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/server"
)

// sureWin makes the scaffold's game end in a victory for one who only holds Fire.
const sureWin = `
[ship]
health = 1000000
[bullet.bolt]
radius = 1200
damage = 2000
`

const scored = `/[1-9]/.test(document.querySelector("#pilots .own .score")?.textContent ?? "")`

// setHidden has the page believe that its tab is hidden, or shown again.
func (p *tab) setHidden(hidden bool) {
	p.holds(`Object.defineProperty(document, "hidden", { value: %v, configurable: true }).dispatchEvent(new Event("visibilitychange"))`, hidden)
}

// large makes room for a screenshot.
func (p *tab) large() *tab {
	if *screenshots != "" && p.ctx != nil {
		p.do(chromedp.EmulateViewport(960, 600))
	}
	return p
}

func (p *tab) saveInChromium(name string) {
	if p.ctx != nil {
		p.save(name)
	}
}

func TestAnExportedGame(t *testing.T) {
	needChromium(t)
	game, host := newGame(t), newPortal(t)
	online := serve(t, "", server.Config{AllowOrigins: []string{host.page.URL}})
	writeFile(t, filepath.Join(game, "easy.toml"), []byte(sureWin))
	writeFile(t, filepath.Join(game, "faulty.go"), []byte(faulty))
	host.site = export(t, game, "--tuning", "easy.toml", "--server", link(online.Addr()))

	// The ZIP holds each file deflated, as gzip would.
	if zip, err := os.Stat(host.site + ".zip"); err != nil || zip.Size() > 3_000_000 {
		t.Errorf("the site should be at most 3 MB, compressed: %v, %v", zip, err)
	}

	eachBrowser(t, func(t *testing.T, newTab opener) {
		p := inFrame(newTab(t).large()).open(host.page.URL)
		p.saveInChromium("export-loading")
		p.wait(`shown("menu") && !shown("loading") && $("loading-bar").value === 1 && document.title === "Star Run"`)
		p.click("play")
		p.wait(`shown("confirm") && !shown("link")`)
		p.saveInChromium("export-lobby")
		p.start().key("Space", true)
		p.wait(scored)
		p.wait(`(await import(new URL("net/assets.js", document.baseURI))).assets.image("assets/scout.png")`)
		p.saveInChromium("export-playing")
		p.key("Space", false)

		p.setHidden(true)
		p.wait(`text("panel-title") === "Paused"`)
		p.setHidden(false)
		paused := eval[int](p, "client.mirror.tick")
		p.reload()
		p.wait(`text("panel-title") === "Paused" && client.mirror.tick > 0`)
		if tick := eval[int](p, "client.mirror.tick"); tick > paused || tick < paused-60 {
			t.Errorf("it was paused at tick %d, and is at %d after a reload", paused, tick)
		}
		p.saveInChromium("export-reloaded")

		p.holds(`visit.session.request([(await import(new URL("net/protocol.js", document.baseURI))).Send.speed, 200])`)
		p.start().key("Space", true)
		p.wait(`text("panel-title") === "Victory" && text("record") === "A new best score!"`)
		p.key("Space", false)
		p.wait(`getComputedStyle($("panel")).opacity === "1"`)
		p.saveInChromium("export-victory")
		score, ticks := eval[int](p, "client.standings.rows[0].score"), eval[int](p, "client.mirror.tick")
		var verified struct {
			Ticks   int
			Players []struct{ Score int }
		}
		verifyNatively(t, game, p.savedReplay("save-replay"), &verified)
		if verified.Ticks != ticks || len(verified.Players) != 1 || verified.Players[0].Score != score {
			t.Errorf("the page played %d ticks for %d points, and its replay has %+v", ticks, score, verified)
		}

		p.reload()
		p.wait(`shown("menu") && [...$("best-rows").children].map((row) => row.lastChild.textContent.replace(/\D/g, "")).join() === "%d"`, score)
		p.saveInChromium("export-menu")
		if !p.holds(`[...Object.keys(localStorage), ...Object.keys(sessionStorage), ...(await indexedDB.databases()).map(({ name }) => name)].every((name) => name.startsWith("sortie.sortie-star-run"))`) {
			t.Error("something is stored without the game's prefix:", eval[[]string](p, "Object.keys(localStorage)"))
		}
	})

	t.Run("online", func(t *testing.T) {
		c := join(t, online, client.Options{Name: "Bo"})
		inFrame(newTab(t)).open(host.page.URL).click("online")
		eventually(t, "Ada in the room, from the frame", func() bool { seat, _ := ada(c); return seat.Name == "Ada" })
	})

	t.Run("without storage", func(t *testing.T) {
		p := inFrame(newTab(t))
		p.before(`for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get() { throw new DOMException("no", "SecurityError"); } });
			const RealWorker = Worker;
			window.Worker = class extends RealWorker {
				constructor(url, options) {
					const refuse = "data:text/javascript," + encodeURIComponent('indexedDB.open = () => { throw new DOMException("no", "SecurityError"); };');
					super(URL.createObjectURL(new Blob(['import "' + refuse + '"; import "' + url + '";'], { type: "text/javascript" })), options);
				}
			};`)
		p.open(host.page.URL).click("play")
		p.start().key("Space", true)
		p.wait(`%s && (await indexedDB.databases()).length === 0`, scored)
	})

	t.Run("panic", func(t *testing.T) {
		p := inFrame(newTab(t).large()).before(withSettings(`{ Game: { Spawn: "faulty" } }`)).open(host.page.URL)
		p.click("play")
		p.click("confirm")
		p.wait(`text("crash-report").includes("overheated") && text("crash-report").includes("faulty.go:")`)
		p.save("export-panic")
		if len(p.savedReplay("save-crash")) == 0 {
			t.Error("there is no replay of the crash")
		}
		p.reload()
		p.wait(`shown("menu")`) // and not the same crash again

		p = inFrame(newTab(t).large()).before(withSettings(`{ Tuning: "[no]\nsuch = 1" }`)).open(host.page.URL)
		p.wait(`text("stopped-title") === "The game crashed" && text("stopped-report").includes("line 1")`)
		p.save("export-stopped")
	})
}

// Horde's arena is a map of Tiled's, whose reader is only in an export that needs it.
func TestAnExportReadsItsMap(t *testing.T) {
	needChromium(t)
	host := newPortal(t)
	host.site = export(t, "../../examples/horde")
	p := inFrame(newTab(t)).open(host.page.URL)
	p.click("play")
	p.start().wait("client.mirror.tick > 30")
}

// withSettings is a script that gives the game other settings than it was exported with.
func withSettings(settings string) string {
	return `window.Worker = class extends Worker {
		postMessage(message) { super.postMessage(message.settings ? { ...message, settings: ` + settings + ` } : message); }
	};`
}

const faulty = `package main

import (
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/systems/enemy"
	"github.com/sortie-engine/sortie/systems/script"
)

func init() {
	Game.Plugins = append(Game.Plugins, &enemy.Kind[struct{}]{
		Name: "faulty", Health: 1, Looks: []enemy.Look{{Shape: "box"}},
		Script: script.Seq(script.Wait(fixed.Second), script.Call(func(script.Actor) { panic("overheated") })),
	})
}
`
