package soak_test

import (
	"encoding/json"
	"flag"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/server/cli"
	"github.com/sortie-engine/sortie/server/internal/metrics/load"
	"github.com/sortie-engine/sortie/systems"
)

var program = flag.String("program", "", "another build of sortie to overload, for comparison")

// asServer, in the environment, makes this binary a server. Its value is the
// processor time of a tick in a heavy room.
const asServer = "RUN_AS_SORTIE"

// heavySkin, on player 1, makes a room heavy. A crowd's bots wear skins from 1 up.
const heavySkin = 6

// A cost below everyRoomBelow is that of every room, whatever its skins.
const everyRoomBelow = time.Millisecond

func TestMain(m *testing.M) {
	if cost, err := time.ParseDuration(os.Getenv(asServer)); err == nil {
		cli.Main(ecs.NewPlugin("heavy", 1, func(w *ecs.World) {
			g := systems.Of(w)
			w.AddSystem(ecs.System{Name: "heavy", Stage: ecs.Broadcast, Run: func(*ecs.Rand) {
				if ship, ok := g.Ship(1); cost < everyRoomBelow || ok && ship.Look == heavySkin {
					burn(cost)
				}
			}})
		}))
	}
	os.Exit(m.Run())
}

var burnt uint64

// burn computes until the process has used some time.
func burn(d time.Duration) {
	for end := load.ProcessCPU() + d; load.ProcessCPU() < end; {
		for i := range uint64(20_000) {
			burnt = burnt*31 + i
		}
	}
}

// A process is a server with one core to itself.
type process struct {
	Address, Admin, Pin string
	t                   testing.TB
}

func startProcess(t testing.TB, heavyTick time.Duration) *process {
	p, binary := &process{t: t}, os.Args[0]
	if *program != "" {
		binary = *program
	}
	cmd := exec.CommandContext(t.Context(), binary, "serve", "--json", "--listen=127.0.0.1:0", "--admin=127.0.0.1:0",
		"--data", t.TempDir(), "--invulnerable", "--log-level=error")
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOMAXPROCS=1", asServer+"="+heavyTick.String()), os.Stderr
	welcome, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() })
	if err := json.NewDecoder(welcome).Decode(p); err != nil {
		t.Fatal(err)
	}
	return p
}

func (p *process) get(path string) string {
	response, err := http.Get("http://" + p.Admin + path)
	if err != nil {
		p.t.Fatal(err)
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return string(body)
}

func (p *process) metric(name string) float64 {
	_, rest, _ := strings.Cut(p.get("/metrics"), "\n"+name+" ")
	text, _, _ := strings.Cut(rest, "\n")
	value, _ := strconv.ParseFloat(text, 64)
	return value
}
