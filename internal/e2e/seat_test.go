package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems"
)

// The skins by which a test tells the plugin fate what to do.
const (
	winningSkin = 5
	doomedSkin  = 6
)

// serveFate starts a peaceful server on which each living ship has 100 points
// times its number, and a skin can kill a ship or win the match.
func serveFate(t *testing.T, others ...ecs.Plugin) *server.Server {
	t.Helper()
	needChromium(t)
	rules, err := game.NewRules(append(others, ecs.NewPlugin("fate", 1, func(w *ecs.World) {
		g := systems.Of(w)
		w.AddSystem(ecs.System{Name: "fate", Stage: ecs.Broadcast, Run: func(*ecs.Rand) {
			for _, s := range g.Ships() {
				switch {
				case s.Look == doomedSkin:
					s.Health = 0
				case s.Look == winningSkin:
					g.Win()
				case s.Alive():
					s.Score = 100 * int(s.Player)
				}
			}
		}})
	}))...)
	if err == nil {
		rules, err = rules.Tune([]byte(peace))
	}
	if err != nil {
		t.Fatal(err)
	}
	return serveAs(t, server.Config{Rules: rules})
}

func (p *tab) wear(skin int) {
	p.t.Helper()
	p.holds("visit.session.request([4, %d])", skin)
}

func TestReloadKeepsTheSeat(t *testing.T) {
	t.Parallel()
	eachBrowser(t, func(t *testing.T, newTab opener) {
		s := serveFate(t)
		p := newTab(t).open("http://" + s.Addr() + "/?name=Ada").start() // alone, by quick play
		id := eval[int](p, "ship.entity.id")
		const same = `ship?.entity.id === %d && client.host && client.room.seats.length === 1 && text("pilots") === "Ada100"`
		p.reload()
		p.wait(same, id)

		back := eval[string](p, "location.href")
		p.open("http://" + s.Addr() + "/").wait(`shown("menu")`)
		p.travel(-1, back)
		p.wait(same, id)
	})
}

func TestBackAndThenForwardKeepsTheSeat(t *testing.T) {
	s := serveFate(t)
	menu := "http://" + s.Addr() + "/"
	p := newTab(t).open(menu).open(link(s.Addr())).start()
	id, room := eval[int](p, "ship.entity.id"), eval[string](p, "location.href")
	friend := join(t, s, client.Options{Name: "Bo"})
	p.travel(-1, menu)
	p.wait(`shown("menu")`)
	eventually(t, "the seat is held", func() bool { seat, _ := ada(friend); return seat.Away })
	p.travel(1, room)
	p.wait(`ship?.entity.id === %d && client.host && client.room.seats.length === 2 && text("pilots").startsWith("Ada100")`, id)
}

// travel goes some pages back or forward in the history, to an address. Firefox's driver opens that instead.
func (p *tab) travel(pages int, address string) {
	p.t.Helper()
	if p.ctx == nil {
		p.open(address)
		return
	}
	p.holds("setTimeout(() => history.go(%d))", pages)
	eventually(p.t, "the page at "+address, func() bool {
		href, err := chromedp.Run(p.ctx, chromedp.Evaluate[string](`document.readyState === "complete" ? location.href : ""`))
		return err == nil && href == address
	})
}

func TestReloadKeepsWatching(t *testing.T) {
	t.Parallel()
	s := serveFate(t)
	fly(t, join(t, s, client.Options{Name: "Bo"}), 0)
	p := newTab(t).open("http://" + s.Addr() + "/?room=TEST")
	p.click("watch")
	p.wait(`text("note") === "Watching"`)
	p.reload()
	p.wait(`text("note") === "Watching" && client.room.seats.length === 1`)
}

func TestReloadAfterTheSeatHasGone(t *testing.T) {
	t.Parallel()
	s := serveFate(t)
	p := newTab(t).open(link(s.Addr())).start()
	p.holds(`(sessionStorage["sortie.seat"] = sessionStorage["sortie.seat"].replace(client.welcome.resume, "EXPIRED"))`)
	p.reload()
	p.wait(`text("menu-note").startsWith("Your seat was not held") && text("play") === "Join room TEST"`)
}

func TestLeaveAsksAndThenFreesTheSeat(t *testing.T) {
	t.Parallel()
	eachBrowser(t, func(t *testing.T, newTab opener) {
		s := serveFate(t)
		p := newTab(t).open(link(s.Addr())).start()
		friend := join(t, s, client.Options{Name: "Bo"})
		p.click("leave")
		p.click("stay")
		p.wait(`!shown("leaving") && client.playing && client.room.seats.length === 2`)
		p.click("leave")
		p.click("really-leave")
		p.wait(`shown("menu")`)
		eventually(t, "the seat is free", func() bool {
			seat, _ := ada(friend)
			if seat.Away {
				t.Fatal("the seat is being held")
			}
			return seat.Player == 0
		})
	})
}

func TestABreakLosesNoRequest(t *testing.T) {
	t.Parallel()
	s := serveFate(t)
	router := newRelay(t, s.Addr())
	p := newTab(t).open(link(router.address))
	p.wait(`shown("panel")`)
	friend := join(t, s, client.Options{Name: "Bo"})
	p.wait(`text("seats").includes("Bo")`) // which moves the buttons

	router.cut.Store(true)
	p.click("confirm")
	p.overlay()
	p.press("t")
	p.enter("are you there")
	if err := friend.PrepareSay("hello"); err != nil {
		t.Fatal(err)
	}
	p.wait(`text("chat-waiting") === "Sending: are you there" && text("waiting") === "Telling the server…" && visit.session.resuming`)
	p.wait(`text("debug").includes("silent for") && text("debug").includes("round trip—")`)
	router.cut.Store(false)
	p.wait(`client.seat.ready && text("chat-waiting") === "" && text("chat-log") === "Bo helloAda are you there"`)
	eventually(t, "the friend hears it", func() bool { m, _ := friend.NextMsg(); return m.Text == "are you there" })

	router.cut.Store(true)
	p.wait("visit.session.resuming")
	p.holds(`(globalThis.going = visit.session, $("leave").click())`)
	p.wait(`shown("menu")`)
	router.cut.Store(false)
	eventually(t, "the seat is free", func() bool { return len(friend.Room().Seats) == 1 })
	if p.holds("going.resuming") {
		t.Error("the seat ran out: the page never reached the server")
	}
	if m, again := friend.NextMsg(); again {
		t.Errorf("the friend also heard %+v", m)
	}
}

func TestAMistypedCodeMakesNoRoomUnasked(t *testing.T) {
	t.Parallel()
	s := serveFate(t)
	p := newTab(t).open("http://" + s.Addr() + "/")
	p.click("code")
	p.enter("tset")
	p.fails("Nobody is playing there")
	p.wait(`text("failure-text").includes("TSET") && text("retry") === "Make this room" && $("failure").contains(document.activeElement)`)
	p.click("retry")
	p.wait(`text("panel-note") === "Room TSET" && $("panel").contains(document.activeElement)`)
}

func TestTextStaysInItsPlace(t *testing.T) {
	t.Parallel()
	s := serveFate(t)
	p := newTab(t).open(link(s.Addr())).start()
	join(t, s, client.Options{Name: "שלום 7!"})
	p.wait(`text("chat-log").includes("joined")`)
	p.press("t")
	p.enter("\u202epasted\u200f")
	p.wait(`text("chat-log").endsWith("Ada pasted")`)
	p.press("t")
	const left = `[...$("chat-log").firstChild.querySelectorAll("bdi")].map((e) => e.getBoundingClientRect().left)`
	if at := eval[[]float64](p, left); len(at) != 2 || at[0] >= at[1] {
		t.Errorf("the name and the verb start at %v", at)
	}
}

func TestAServerWithTokens(t *testing.T) {
	t.Parallel()
	key := []byte(strings.Repeat("k", 32))
	s := serve(t, peace, server.Config{JoinKey: key})
	page := "http://" + s.Addr() + "/"
	p := newTab(t).open(page)
	p.wait(`text("menu-note").includes("by invitation") && !shown("name") && !shown("play") && !shown("private")`)
	p.look("barred", "true")
	p.open(link(s.Addr())).fails("You need a valid invitation")
	p.wait(`!shown("retry") && text("failure-text").includes("Ask whoever")`)

	p.open(page + "#token=" + mint(t, key, "Zoë", "DEN")).wait(`!location.hash`)
	p.reload()
	p.wait(`text("menu-note").includes("Zoë") && text("play") === "Join room DEN" && !shown("name") && !shown("private") && !shown("code")`)
	p.click("play")
	p.wait(`text("seats").includes("Zoë") && shown("by-token") && !$("link").value.includes("token")`)
	p.look("invited", "true")
}

func mint(t *testing.T, key []byte, name, room string) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "key")
	if err := os.WriteFile(file, key, 0o600); err != nil {
		t.Fatal(err)
	}
	var minted struct{ Token string }
	command(t, &minted, "token", "--join-key", file, "--name", name, "--room", room)
	return minted.Token
}
