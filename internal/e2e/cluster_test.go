package e2e

import (
	"testing"

	nats "github.com/nats-io/nats-server/v2/server"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/server"
)

func TestRedirectToTheRoomsNode(t *testing.T) {
	t.Parallel()
	t.Run("WebTransport", func(t *testing.T) { redirectToTheRoomsNode(t, newTab(t)) })
	t.Run("WebSocket", func(t *testing.T) { redirectToTheRoomsNode(t, newTab(t).before("delete window.WebTransport")) })
}

// startNATS returns the URL of a NATS server that runs until the test ends.
func startNATS(t *testing.T) string {
	broker, err := nats.NewServer(&nats.Options{Host: "127.0.0.1", Port: nats.RANDOM_PORT, JetStream: true, StoreDir: t.TempDir(), NoSigs: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { broker.Shutdown(); broker.WaitForShutdown() })
	if broker.Start(); !broker.ReadyForConnections(patience) {
		t.Fatal("NATS did not start")
	}
	return broker.ClientURL()
}

func redirectToTheRoomsNode(t *testing.T, p *tab) {
	node := server.Config{NATS: server.NATS{URL: startNATS(t)}}

	// The page is loaded before the room's node exists, so its policy cannot name that node.
	door := serve(t, peace, node)
	p.open("http://" + door.Addr() + "/?room=TEST").wait(`shown("menu")`)
	home := serve(t, peace, node)
	bot := join(t, home, client.Options{Name: "Bo"})
	fly(t, bot, 0)
	p.enter("Ada")
	p.wait(`drawn("ship").length === 2`)

	// The match does not depend on the node that served the page.
	_ = door.Close()
	p.key("ArrowRight", true)
	eventually(t, "the bot sees the ship move", func() bool { _, ship := ada(bot); return ship.Pos.X > 200*fixed.Pixel })
}
