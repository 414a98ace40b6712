package e2e

import (
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"testing"

	"github.com/sortie-engine/sortie/examples/campaign/starfall"
	"github.com/sortie-engine/sortie/examples/lantern/festival"
	"github.com/sortie-engine/sortie/server/cli"
	"github.com/sortie-engine/sortie/server/game"
)

// asGame makes the test binary the program of the game that it names, for tests that send it signals.
const asGame = "E2E_AS_GAME"

var games = map[string]*game.Design{starfall.Game.Name: starfall.Game, festival.Game.Name: festival.Game}

func runAsGame() {
	if design := games[os.Getenv(asGame)]; design != nil {
		go func() { // so that it never outlives a test that was killed
			_, _ = io.Copy(io.Discard, os.Stdin)
			os.Exit(1)
		}()
		cli.Main(design)
		os.Exit(0)
	}
}

// A process is a server of its own.
type process struct {
	t       *testing.T
	game    string
	address string
	args    []string
	cmd     *exec.Cmd
}

// startProcess serves the campaign, in a fight with the Warden.
func startProcess(t *testing.T, flags ...string) *process {
	return startGame(t, starfall.Game, append([]string{"--spawn", "warden"}, flags...)...)
}

func startGame(t *testing.T, design *game.Design, flags ...string) *process {
	p := &process{t: t, game: design.Name, address: freeAddress(t)}
	p.args = append([]string{
		"serve", "--json", "--listen", p.address, "--admin=", "--data", t.TempDir(), "--no-shedding", "--invulnerable",
	}, flags...)
	t.Cleanup(func() { p.stop(os.Kill) })
	p.start()
	return p
}

// start returns once it is serving.
func (p *process) start() {
	p.t.Helper()
	p.cmd = exec.Command(os.Args[0], p.args...) //nolint:gosec // this binary
	p.cmd.Env, p.cmd.Stderr = append(os.Environ(), asGame+"="+p.game), p.t.Output()
	printed, err := p.cmd.StdoutPipe()
	if err == nil {
		_, err = p.cmd.StdinPipe()
	}
	if err == nil {
		err = p.cmd.Start()
	}
	if err == nil {
		err = json.NewDecoder(printed).Decode(new(struct{}))
	}
	if err != nil {
		p.t.Fatal(err)
	}
}

// stop returns once it has ended.
func (p *process) stop(signal os.Signal) {
	if p.cmd.Process != nil {
		_ = p.cmd.Process.Signal(signal) // it may have ended already
		_ = p.cmd.Wait()
	}
}
