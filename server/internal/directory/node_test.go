package directory_test

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/internal/servertest"
)

// A node is a whole server on loopback.
type node struct {
	*server.Server
	t     testing.TB
	cable *cable
	log   logbook
}

func (b *broker) node(config server.Config) *node {
	n := &node{t: b.t, cable: b.cable()}
	config.NATS.URL, config.Logger = n.cable.url(), n.log.logger()
	config.Game.Invulnerable = config.Rules == nil || config.Rules.BestScores() == nil // which would keep it out of those
	n.Server = must(server.Start(config))
	b.t.Cleanup(func() {
		if _ = n.Close(); b.t.Failed() {
			b.t.Logf("the log of %s:\n%s", n.Addr(), &n.log)
		}
	})
	until(b.t, "the node is registered", n.up)
	return n
}

func (b *broker) nodes(config server.Config) (*node, *node, *node) {
	return b.node(config), b.node(config), b.node(config)
}

// hears waits until the node has had some news of another.
func (n *node) hears(of *node, news string) {
	n.t.Helper()
	line := regexp.MustCompile(`news of a node.* address=` + of.Addr() + ` .*` + news)
	until(n.t, "there is news: "+news, func() bool { return line.MatchString(n.log.String()) })
}

func (n *node) get(path string) string {
	w := httptest.NewRecorder()
	n.AdminHandler().ServeHTTP(w, httptest.NewRequest(http.MethodGet, path, nil))
	return w.Body.String()
}

func (n *node) shows(metric string) bool {
	return strings.Contains(n.get("/metrics"), "\nsortie_"+metric+"\n")
}

func (n *node) up() bool { return n.shows("directory_up 1") }

// rooms returns how many players each room has.
func (n *node) rooms() map[string]int {
	var list struct {
		Rooms []struct {
			Code    string
			Players int
		}
	}
	if err := json.Unmarshal([]byte(n.get("/rooms")), &list); err != nil {
		n.t.Error(err)
	}
	rooms := map[string]int{}
	for _, r := range list.Rooms {
		rooms[r.Code] = r.Players
	}
	return rooms
}

func (n *node) dial(o client.Options) (*client.Client, error) {
	if o.RootCAs == nil {
		o.Pin = n.Pin()
	}
	c, err := client.Dial(context.Background(), n.Addr(), o)
	if err == nil {
		n.t.Cleanup(func() { _ = c.Close() })
	}
	return c, err
}

// try joins as a player would, who tries again when told to.
func (n *node) try(o client.Options) (c *client.Client, err error) {
	n.t.Helper()
	until(n.t, "the directory answers", func() bool {
		c, err = n.dial(o)
		return servertest.Reason(err) != wire.ReasonTryAgain
	})
	return c, err
}

func (n *node) join(o client.Options) *client.Client {
	n.t.Helper()
	c, err := n.try(o)
	if err != nil {
		n.t.Fatal(err)
	}
	return c
}

func (n *node) wantRefused(o client.Options, want wire.Reason) {
	n.t.Helper()
	join := n.try
	if want == wire.ReasonTryAgain {
		join = n.dial
	}
	if _, err := join(o); servertest.Reason(err) != want {
		n.t.Errorf("got error %v, want a refusal for %q", err, want)
	}
}

func (n *node) wantPlayers(code string, want int) {
	n.t.Helper()
	if rooms := n.rooms(); rooms[code] != want {
		n.t.Errorf("the node's rooms are %v; want %d in %s", rooms, want, code)
	}
}

func room(code string) client.Options { return client.Options{Room: code} }

var quick client.Options

func play(t testing.TB, c *client.Client) {
	t.Helper()
	c.PrepareReady(true)
	c.Send()
	until(t, "the match runs", func() bool { return c.Mode() == wire.Playing })
}

func wantRunning(t testing.TB, c *client.Client) {
	t.Helper()
	from := c.View()
	until(t, "the match goes on", func() bool { return c.View().Match == from.Match && c.View().Tick > from.Tick+6 })
}
