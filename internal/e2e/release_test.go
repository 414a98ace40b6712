package e2e

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	natsserver "github.com/nats-io/nats-server/v2/server"

	"github.com/sortie-engine/sortie/examples/campaign/starfall"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/game"
)

const release1 = "627df28"

// buildRelease1 builds that commit of the repository's history, and returns its program.
func buildRelease1(t *testing.T) string {
	t.Helper()
	source, err := exec.Command("git", "-C", "../..", "archive", release1).Output()
	if err != nil {
		need(t, "", "commit "+release1+" in the repository's history")
	}
	dir := t.TempDir()
	unpack := exec.Command("tar", "-x", "-C", dir)
	unpack.Stdin = bytes.NewReader(source)
	for _, step := range []*exec.Cmd{unpack, exec.Command("go", "-C", dir, "build", "-ldflags=-w", "-buildvcs=false", "./server/cmd/sortie")} {
		if out, err := step.CombinedOutput(); err != nil {
			t.Fatalf("%v: %v\n%s", step, err, out)
		}
	}
	return filepath.Join(dir, "sortie")
}

// Release 1's bots play the campaign's bullets and weapons, and follow their rooms from node to node.
func TestRelease1sClientsPlayTheCampaignThroughAHandOver(t *testing.T) {
	program := buildRelease1(t)
	broker, err := natsserver.NewServer(&natsserver.Options{Host: "127.0.0.1", Port: natsserver.RANDOM_PORT, JetStream: true, StoreDir: t.TempDir(), NoSigs: true})
	if err != nil {
		t.Fatal(err)
	}
	broker.Start()
	t.Cleanup(broker.Shutdown)
	if !broker.ReadyForConnections(patience) {
		t.Fatal("NATS did not start")
	}
	rules, err := game.NewRules(starfall.Game)
	if err != nil {
		t.Fatal(err)
	}
	node := func() *server.Server {
		s, err := server.Start(server.Config{
			Rules: rules, Game: game.Options{Spawn: "heart", Invulnerable: true}, NATS: server.NATS{URL: broker.ClientURL()}, NoShedding: true,
		})
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = s.Close() })
		return s
	}
	shows := func(s *server.Server, route, text string) bool { return strings.Contains(admin(s, route), text) }

	first := node()
	var summary bytes.Buffer
	bots := exec.CommandContext(t.Context(), program, "bots", "--server", first.Addr(), "--players", "4", "--duration", "10m", "--json")
	bots.Stdout = &summary
	if err := bots.Start(); err != nil {
		t.Fatal(err)
	}
	eventually(t, "they play", func() bool { return shows(first, "/rooms", `"playing"`) })
	second := node()
	eventually(t, "the boss has fired for a while", func() bool { return metric(first, "snapshots_total") > 400 })
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	if err := first.HandOver(ctx); err != nil {
		t.Fatal(err)
	}
	eventually(t, "they play on at the other node", func() bool { return metric(second, "resumes_total") == 4 && metric(second, "snapshots_total") > 200 })

	var seen struct{ Joined, Matches, Lost, Desyncs int }
	_ = bots.Process.Signal(os.Interrupt)
	_ = bots.Wait() // its status tells of the connections that were resumed
	if err := json.Unmarshal(summary.Bytes(), &seen); err != nil || seen.Joined != 4 || seen.Matches != 1 || seen.Lost+seen.Desyncs != 0 {
		t.Errorf("the bots saw %s (%v)", summary.String(), err)
	}
}

func admin(s *server.Server, route string) string {
	w := httptest.NewRecorder()
	s.AdminHandler().ServeHTTP(w, httptest.NewRequest(http.MethodGet, route, nil))
	return w.Body.String()
}

func metric(s *server.Server, name string) (value float64) {
	_, rest, _ := strings.Cut(admin(s, "/metrics"), "\nsortie_"+name+" ")
	_, _ = fmt.Sscan(rest, &value) // one that is missing is 0
	return value
}
