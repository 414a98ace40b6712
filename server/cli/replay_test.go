package cli_test

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/server/cli"
)

// A replayRun is a command line's outcome.
type replayRun struct {
	status         int
	stdout, stderr string
}

func runWith(t *testing.T, plugins []ecs.Plugin, args ...string) replayRun {
	var stdout, stderr bytes.Buffer
	status := cli.Run(t.Context(), args, &stdout, &stderr, plugins...)
	return replayRun{status, stdout.String(), stderr.String()}
}

func (r replayRun) want(t *testing.T, status int, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if r.status != status || !strings.Contains(r.stdout+r.stderr, text) {
			t.Errorf("want status %d and %q, got %+v", status, text, r)
		}
	}
}

// atTick100 is a plugin that sets its state once.
func atTick100(version int, value func() int) []ecs.Plugin {
	return []ecs.Plugin{ecs.NewPlugin("culprit", version, func(w *ecs.World) {
		state := ecs.State[int](w)
		w.AddSystem(ecs.System{Name: "culprit", Stage: ecs.Input, Run: func(*ecs.Rand) {
			if w.Tick() == 100 {
				*state = value()
			}
		}})
	})}
}

func TestSimAndItsReplayAgree(t *testing.T) {
	file := filepath.Join(t.TempDir(), "match.replay")
	sim := []string{"sim", "--ticks", "1000", "--speed", "150", "--seed", "18446744073709551615"}
	type keys struct {
		Ticks int
		Hash  string
	}
	var first keys
	for i, args := range [][]string{sim, append(sim, "--record", file), {"replay", "info", file}, {"replay", "verify", file}} {
		var got keys
		r := runWith(t, nil, append(args, "--json")...)
		err := json.Unmarshal([]byte(r.stdout), &got)
		if i == 0 {
			first = got
		}
		if err != nil || r.status != 0 || got != first || got.Ticks != 1000 || got.Hash == "" {
			t.Errorf("%q gives %+v, want %+v", args, r, first)
		}
	}
	runWith(t, nil, "replay", "info", file).want(t, 0, "16.7s, 1000 ticks", "18446744073709551615")
	runWith(t, nil, "replay", "info", "--print-tuning", file).want(t, 0, "ship.health = 100\n")
	runWith(t, nil, "sim", "--record", file, "--matches", "2").want(t, 2, "one match")
	runWith(t, nil, "sim", "--record", filepath.Join(file, "x")).want(t, 1, "cannot write the replay")
}

func TestReplayOfAnotherProgram(t *testing.T) {
	file := filepath.Join(t.TempDir(), "match.replay")
	runWith(t, atTick100(1, func() int { return 1 }), "sim", "--ticks", "300", "--record", file).want(t, 0, "Hash")
	runWith(t, nil, "replay", "info", file).want(t, 0, "culprit version 1, which this program lacks")
	newer := atTick100(2, func() int { return 2 })
	runWith(t, newer, "replay", "verify", file).want(t, 1, "this program has version 2", "differs in second 2")
	runWith(t, newer, "replay", "verify", "--json", file).want(t, 1, `"verified":false,"second":2`)
}

func TestReplayOfAPanicInSim(t *testing.T) {
	file := filepath.Join(t.TempDir(), "match.replay")
	broken := atTick100(1, func() int { panic("out of cheese") })
	runWith(t, broken, "sim", "--record", file).want(t, 1, "out of cheese")
	runWith(t, broken, "replay", "info", file).want(t, 0, "a crash in culprit")
	runWith(t, broken, "replay", "verify", file).want(t, 1, "culprit panicked at tick 100: out of cheese", "replay_test.go")
	runWith(t, atTick100(1, func() int { return 0 }), "replay", "verify", file).want(t, 0, "does not happen now")
}

func TestReplayOfABadFile(t *testing.T) {
	for _, command := range []string{"info", "verify", "watch"} {
		runWith(t, nil, "replay", command, "replay_test.go").want(t, 1, "replay_test.go: it is not a Sortie replay")
		runWith(t, nil, "replay", command, "missing.replay").want(t, 1, "missing.replay")
		runWith(t, nil, "replay", command).want(t, 2, "<file>")
	}
	file := filepath.Join(t.TempDir(), "match.replay")
	runWith(t, nil, "sim", "--record", file).want(t, 0, "Hash")
	if info, err := os.Stat(file); err != nil || os.Truncate(file, info.Size()-1) != nil {
		t.Fatal("cannot cut the file")
	}
	runWith(t, nil, "replay", "verify", file).want(t, 0, "it ends early")
}

func TestReplayWatchServesThePage(t *testing.T) {
	file := filepath.Join(t.TempDir(), "match.replay")
	runWith(t, nil, "sim", "--ticks", "60", "--record", file).want(t, 0, "Hash")
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	output, stdout := io.Pipe()
	status := make(chan int, 1)
	go func() {
		status <- cli.Run(ctx, []string{"replay", "watch", "--json", file}, stdout, io.Discard)
		_ = stdout.Close()
	}()
	var printed struct{ URL string }
	if err := json.NewDecoder(output).Decode(&printed); err != nil {
		t.Fatal(err)
	}
	browser := http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
	page, err := browser.Get(printed.URL)
	if err != nil {
		t.Fatal(err)
	}
	defer page.Body.Close()
	if body, _ := io.ReadAll(page.Body); !bytes.Contains(body, []byte("<canvas")) {
		t.Errorf("%s gives %s", printed.URL, page.Status)
	}
	if stop(); <-status != 0 {
		t.Error("it did not end well")
	}
}

func TestASimReplayThatIsCutShortPlaysUpToTheCut(t *testing.T) {
	path := filepath.Join(t.TempDir(), "match.replay")
	printed(t, "sim", "--ticks", "600", "--record", path)
	file, err := os.Stat(path)
	if err == nil {
		err = os.Truncate(path, file.Size()-30)
	}
	if got := printed(t, "replay", "verify", "--json", path); err != nil || !strings.Contains(got, `"ticks":540,`) {
		t.Error(got, err)
	}
}
