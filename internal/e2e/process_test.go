package e2e

import (
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"testing"

	"github.com/sortie-engine/sortie/examples/campaign/starfall"
	"github.com/sortie-engine/sortie/server/cli"
)

// asCampaign makes the test binary the campaign's program, for tests that send it signals.
const asCampaign = "E2E_AS_CAMPAIGN"

func runAsCampaign() {
	if os.Getenv(asCampaign) != "" {
		go func() { // so that it never outlives a test that was killed
			_, _ = io.Copy(io.Discard, os.Stdin)
			os.Exit(1)
		}()
		cli.Main(starfall.Game)
		os.Exit(0)
	}
}

// A process is a `campaign serve` of its own, in a fight with the Warden.
type process struct {
	t       *testing.T
	address string
	args    []string
	cmd     *exec.Cmd
}

func startProcess(t *testing.T, flags ...string) *process {
	p := &process{t: t, address: freeAddress(t)}
	p.args = append([]string{
		"serve", "--json", "--listen", p.address, "--admin=", "--data", t.TempDir(), "--no-shedding", "--spawn", "warden", "--invulnerable",
	}, flags...)
	t.Cleanup(func() { p.stop(os.Kill) })
	p.start()
	return p
}

// start returns once it is serving.
func (p *process) start() {
	p.t.Helper()
	p.cmd = exec.Command(os.Args[0], p.args...) //nolint:gosec // this binary
	p.cmd.Env, p.cmd.Stderr = append(os.Environ(), asCampaign+"=1"), p.t.Output()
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
