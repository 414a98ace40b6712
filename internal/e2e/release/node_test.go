package release

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	natsserver "github.com/nats-io/nats-server/v2/server"
)

// A node is a running server.
type node struct {
	*process
	Address, Admin, Pin string
}

// serve starts a server on free ports, whose ships cannot die. Later flags override these.
func (v version) serve(t *testing.T, flags ...string) *node {
	t.Helper()
	args := []string{"serve", "--json", "--listen=127.0.0.1:0", "--admin=127.0.0.1:0", "--data", t.TempDir(), "--invulnerable", "--seed=1"}
	if v.source == checkout {
		args = append(args, "--no-shedding") // the tests keep the machine busy
	}
	p := start(t, v.sortie, append(args, flags...)...)
	p.until("it serves", func() bool { return len(p.stdout.lines()) > 0 })
	n := decode[node](t, p.stdout.lines()[0])
	n.process = p
	return &n
}

// enter starts a node of a cluster, and waits until it has registered.
func (v version) enter(t *testing.T, nats string, flags ...string) *node {
	t.Helper()
	n := v.serve(t, append(flags, "--nats", nats)...)
	n.until("it registers", func() bool { return n.metric("directory_up") == 1 })
	return n
}

// startNATS returns the URL of a new broker.
func startNATS(t *testing.T) string {
	t.Helper()
	broker := must(natsserver.NewServer(&natsserver.Options{
		Host: "127.0.0.1", Port: natsserver.RANDOM_PORT, JetStream: true, StoreDir: t.TempDir(), NoSigs: true,
	}))(t)
	broker.Start()
	t.Cleanup(broker.Shutdown)
	if !broker.ReadyForConnections(patience) {
		t.Fatal("NATS did not start")
	}
	return broker.ClientURL()
}

type answer struct {
	status          int
	mediaType, body string
}

func get(t *testing.T, address, route string) answer {
	t.Helper()
	response, err := (&http.Client{Timeout: patience}).Get("http://" + address + route)
	check(t, err)
	defer response.Body.Close()
	mediaType, _, _ := strings.Cut(response.Header.Get("Content-Type"), ";")
	return answer{response.StatusCode, mediaType, string(must(io.ReadAll(response.Body))(t))}
}

func (n *node) metric(name string) (value float64) {
	n.t.Helper()
	_, rest, _ := strings.Cut(get(n.t, n.Admin, "/metrics").body, "\nsortie_"+name+" ")
	if _, err := fmt.Sscan(rest, &value); err != nil {
		n.t.Fatalf("there is no metric %s: %v", name, err)
	}
	return value
}
