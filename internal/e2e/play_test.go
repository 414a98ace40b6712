package e2e

import (
	"strings"
	"testing"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/examples/diver"
	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/game"
)

// coloured is the share of a figure's box on the canvas that is near a colour.
const coloured = `((figure, colour) => {
	const { x, y, width, height } = renderer.view.boxToScreen(figure);
	const { data } = $("canvas").getContext("2d").getImageData(x, y, width, height);
	let near = 0;
	for (let i = 0; i < data.length; i += 4) {
		near += data[i + 3] > 240 && [16, 8, 0].every((shift, c) => Math.abs(data[i + c] - (colour >> shift & 255)) < 40);
	}
	return near / (data.length / 4);
})`

func TestPlayWithBots(t *testing.T) {
	t.Parallel()
	eachBrowser(t, func(t *testing.T, newTab opener) {
		s := serve(t, peace, server.Config{Game: game.Options{Spawn: "diver", Invulnerable: true}})
		p := newTab(t).open(link(s.Addr()))
		p.wait(`text("panel-title") === "Lobby"`)
		bot := join(t, s, client.Options{Name: "Bo"})
		fly(t, bot, 0)
		fly(t, join(t, s, client.Options{Name: "Cy"}), 0)
		p.wait(`text("seats").includes("Bo") && text("seats").includes("Cy")`)
		p.start().wait(`drawn("ship").length === 3`)

		// The page has no word of divers, so the colour can only have come from the plugin.
		p.wait(`drawn("diver").some((f) => f.x < 1850 && %s(f, %d) > 0.1)`, coloured, diver.Kind.Looks[0].Color)

		p.key("KeyD", true)
		p.wait("ship.x > 300")
		p.key("KeyD", false)
		eventually(t, "the bot sees the ship move", func() bool { _, ship := ada(bot); return ship.Pos.X > 200*fixed.Pixel })

		p.key("Space", true)
		p.wait("visit.figures.some((f) => f.own && f.kind.role === 2)")
		eventually(t, "the bot sees Ada score", func() bool {
			p.aim()
			_, ship := ada(bot)
			return ship.Values[wire.ShipScore] >= 200
		})
		p.wait(`parseInt(document.querySelector("#pilots .own .score").textContent.replace(/\D/g, "")) >= 200`)
		if n := eval[int](p, "client.meter.resyncs"); n != 0 {
			t.Errorf("the page's state differed from the server's %d times", n)
		}
	})
}

func TestPrivateRoom(t *testing.T) {
	t.Parallel()
	eachBrowser(t, func(t *testing.T, newTab opener) {
		s := serve(t, peace, server.Config{})
		host := newTab(t).open("http://" + s.Addr() + "/")
		host.wait(`shown("menu")`)
		for _, letter := range "Ada" {
			host.press(string(letter))
		}
		host.click("private")
		host.wait(`shown("link")`)
		friend := newTab(t).open(eval[string](host, `$("link").value`))
		friend.wait(`text("play").startsWith("Join room")`)
		friend.enter("Bo")
		friend.wait(`text("seats").includes("Ada") && $("speed").disabled`)

		friend.clickOn("#skins button:nth-child(5)")
		host.wait(`client.room.seats[1]?.name === "Bo" && client.room.seats[1].skin === 5`)
		host.slide("speed", 200)
		friend.wait(`text("speed-value") === "200%%"`)

		friend.click("confirm")
		host.start().press("p")
		friend.wait(`text("waiting") === "Waiting for the host, Ada"`)
		host.click("confirm")
		friend.wait(`client.playing && !shown("panel")`)
		friend.click("leave")
		friend.click("really-leave")
		friend.wait(`shown("menu")`)
		host.wait(`client.room.seats.length === 1`)
	})
}

func TestGameOverAndPlayAgain(t *testing.T) {
	t.Parallel()
	eachBrowser(t, func(t *testing.T, newTab opener) {
		s := serve(t, peace+"[ship]\nhealth = 1\n[enemy.diver]\nlock_at = 0\ndive_at = 0.5\ndive = 2000\n", server.Config{Game: game.Options{Spawn: "diver"}})
		p := newTab(t).open(link(s.Addr()))
		p.click("confirm")
		p.wait(`text("panel-title") === "Game over" && text("confirm-text") === "Play again" && text("seats").includes("Ada")`)
		watcher := join(t, s, client.Options{Spectate: true})
		first := watcher.View().Match
		p.wait("!visit.settling")
		p.enter("")
		eventually(t, "a new match", func() bool { return watcher.View().Match != first })
	})
}

func TestNamesAndChatStayText(t *testing.T) {
	t.Parallel()
	eachBrowser(t, func(t *testing.T, newTab opener) {
		const name, line = "<img src=x>", `<b id=made>&amp;</b><script>document.title="x"</script>`
		s := serve(t, peace, server.Config{})
		bot := join(t, s, client.Options{Name: name})
		p := newTab(t).open(link(s.Addr()))
		p.wait(`text("seats").includes(%q)`, name)
		if err := bot.PrepareSay(line); err != nil {
			t.Fatal(err)
		}
		p.wait(`text("chat-log").includes(%q)`, name+" "+line)
		bot.PrepareReady(true)
		p.start().wait(`text("pilots").includes(%q)`, name)

		p.press("t")
		p.enter("wasd " + line)
		p.wait(`text("chat-log").includes(%q)`, "Ada wasd "+line)
		eventually(t, "the bot hears it", func() bool { m, _ := bot.NextMsg(); return strings.HasSuffix(m.Text, line) && m.Name == "Ada" })
		if p.holds(`document.querySelector("body img, body script, #made")`) {
			t.Error("a name or a line became markup")
		}
	})
}

// slide sets a slider or a list to a value, as a user would.
func (p *tab) slide(id string, value int) {
	p.t.Helper()
	p.holds(`($(%[1]q).value = %[2]d, ["input", "change"].map((type) => $(%[1]q).dispatchEvent(new Event(type))))`, id, value)
}
