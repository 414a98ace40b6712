package e2e

import (
	"strings"
	"testing"

	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/server"
)

func (p *tab) fails(title string) {
	p.t.Helper()
	p.wait(`text("failure-title") === %q && text("failure-text")`, title)
}

// giveUpSoon is for a page whose server has closed. The goodbye can be lost, and then the page would try for ten minutes.
func (p *tab) giveUpSoon() {
	p.t.Helper()
	p.holds("visit && setInterval(() => (visit.session.triesUntil = 0), 100)")
}

func TestFullRoomOffersWatching(t *testing.T) {
	t.Parallel()
	s := serve(t, peace+"[game]\nseats = 1\n", server.Config{})
	bot := join(t, s, client.Options{Name: "Bo"})
	fly(t, bot, 0)
	p := newTab(t).open(link(s.Addr()))
	p.fails("The room is full")
	p.click("watch-instead")
	p.wait(`text("note") === "Watching" && drawn("ship").length === 1 && !ship`)
	eventually(t, "the bot has an audience", func() bool { return bot.Room().Spectators == 1 })
}

func TestServerGone(t *testing.T) {
	t.Parallel()
	s := serve(t, peace, server.Config{})
	p := newTab(t).open(link(s.Addr())).start()
	_ = s.Close()
	p.giveUpSoon()
	p.wait(`["The server is stopping", "The server is gone"].includes(text("failure-title"))`)
	p.click("retry")
	p.fails("The server is gone")
}

func TestNothingGetsThrough(t *testing.T) {
	t.Parallel()
	router := newRelay(t, serve(t, peace, server.Config{}).Addr())
	router.cut.Store(true)
	p := newTab(t).open(link(router.address))
	p.fails("The game cannot get through")
	router.cut.Store(false)
	p.click("retry")
	p.wait(`shown("panel")`)
}

func TestInsecurePage(t *testing.T) {
	t.Parallel()
	s := serve(t, peace, server.Config{Advertise: "friend.test:4242"})
	newTab(t).open(link(named(s, "friend.test"))).fails("This page needs HTTPS")
}

// named returns a server's address under another host name.
func named(s *server.Server, host string) string {
	return strings.Replace(s.Addr(), "127.0.0.1", host, 1)
}
