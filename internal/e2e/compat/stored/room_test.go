package stored

import (
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sortie-engine/sortie/examples/campaign/starfall"
	"github.com/sortie-engine/sortie/internal/net/nettest"
	"github.com/sortie-engine/sortie/internal/net/transport"
	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/replay"
)

// A server starts on a data folder as the release left it. A spectator sees the
// room's seats, and the replay that the server writes has the room's world.
// The rooms were packed in virtual time, so in virtual time they never grow old.
func TestPackedRoomsAreTakenUpWholeAndPlayOn(t *testing.T) {
	each(t, ".room", func(t *testing.T, f fixture, content []byte) {
		data := t.TempDir()
		if err := os.Mkdir(filepath.Join(data, "rooms"), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(data, "rooms", "room-DEN.room"), content, 0o600); err != nil {
			t.Fatal(err)
		}
		var log strings.Builder
		synctest.Test(t, func(t *testing.T) { visit(t, f, data, slog.New(slog.NewTextHandler(&log, nil))) })
		for line := range strings.Lines(log.String()) {
			if !strings.Contains(line, "level=INFO") || strings.Contains(line, "change") {
				t.Errorf("the server logs: %s", line)
			}
		}
		f.check(t, recordedWorld(t, data, f.Tick))
	})
}

func visit(t *testing.T, f fixture, data string, log *slog.Logger) {
	defer time.Sleep(time.Second) // packets on their way hold timers
	network := nettest.New(t)
	s := must(server.Start(server.Config{
		Rules: must(game.NewRules(starfall.Game)), DataDir: data, Replays: server.Replays{Record: true},
		PacketConn: network.Host(transport.Link{}).Reopen(), NoShedding: true, Logger: log,
	}))
	defer s.Close()
	c, err := client.Dial(t.Context(), s.Addr(), client.Options{
		Room: "DEN", Spectate: true, Pin: s.Pin(), ListenPacket: network.Host(transport.Link{RoundTrip: 10 * time.Millisecond}).ListenPacket,
	})
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	time.Sleep(2 * time.Second)
	if seats := c.Room().Seats; len(seats) != 2 || seats[0].Name != "Ada" || seats[0].Skin != 3 || seats[1].Name != "Bo" || !seats[0].Away || !seats[1].Away {
		t.Errorf("the seats are %+v, want those of Ada and Bo held", seats)
	}
	view := c.View()
	if _, ok := view.Ship(2); !ok || view.Tick != f.Tick {
		t.Errorf("it waits in tick %d with %d entities, want tick %d and Bo's ship", view.Tick, len(view.Entities), f.Tick)
	}
}

// recordedWorld returns the world of the one replay in a data folder, at a tick.
func recordedWorld(t *testing.T, data string, tick uint32) *game.World {
	var files []string
	err := filepath.WalkDir(data, func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == ".replay" {
			files = append(files, path)
		}
		return err
	})
	if err != nil || len(files) != 1 {
		t.Fatalf("the replays are %q (%v), want one", files, err)
	}
	p, err := must(replay.Open(files[0])).Play(starfall.Game)
	for err == nil && p.World().Tick() < tick {
		err = p.Step()
	}
	if err != nil {
		t.Fatal(err)
	}
	return p.World()
}
