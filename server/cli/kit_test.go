package cli_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/server/cli"
)

// printed runs a command that must succeed, and returns its standard output.
func printed(t *testing.T, args ...string) string {
	t.Helper()
	var out, log bytes.Buffer
	if status := cli.Run(t.Context(), args, &out, &log); status != 0 {
		t.Fatalf("sortie %v: status %d: %s", args, status, &log)
	}
	return out.String()
}

func tuningFile(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "game.toml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestKitCommandsNameWhatIsWrongWithTheirFlags(t *testing.T) {
	t.Chdir(t.TempDir())
	for line, want := range map[string]string{
		"sim --players 5":               "must be 1 to 4",
		"sim --matches 0":               "--matches is 0",
		"sim --ticks 9999999":           "--ticks is 9999999",
		"sim --speed 201":               "must be 50 to 200",
		"sim --spawn ship":              "choose from basic",
		"trace wasp":                    "choose from basic",
		"trace ":                        "choose from basic",
		"trace basic --y NaN":           "--y is NaN",
		"trace basic --phase Inf":       "--phase is +Inf",
		"trace basic --first-shot=-1":   "--first-shot is -1",
		"trace basic --player 5":        "two numbers",
		"trace basic --player 5,2000":   "must be 0 to 1050",
		"trace basic --format png":      "csv",
		"new enemy Wasp":                `such as "wasp"`,
		"new enemy ../wasp":             "starting with a letter",
		"new enemy basic":               "built-in game",
		"new enemy ship":                "built-in game",
		"new enemy collisions":          "built-in game",
		"new enemy wasp --engine there": "not a checkout",
	} {
		var out, log bytes.Buffer
		status := cli.Run(t.Context(), strings.Split(line, " "), &out, &log)
		if status != 2 || out.Len() > 0 || !strings.Contains(log.String(), want) {
			t.Errorf("sortie %s: status %d, printed %q and %q; want status 2 and %q", line, status, &out, &log, want)
		}
	}
	if left, _ := os.ReadDir("."); len(left) > 0 {
		t.Errorf("they left %v behind", left)
	}
}

func TestSimHashFollowsTheSeedAndNotThePrintedTuning(t *testing.T) {
	hash := func(args ...string) string {
		var result struct {
			Hash                string
			Ticks, Waves, Score int
		}
		err := json.Unmarshal([]byte(printed(t, append([]string{"sim", "--json", "--ticks", "3000"}, args...)...)), &result)
		if err != nil || len(result.Hash) != 16 || result.Ticks != 3000 || result.Waves < 4 || result.Score == 0 {
			t.Fatalf("sim %v gave %+v (error: %v)", args, result, err)
		}
		return result.Hash
	}
	first := hash("--seed", "7")
	if again, other := hash("--seed", "7"), hash("--seed", "8"); again != first || other == first {
		t.Errorf("seed 7 gives %s and %s, and seed 8 %s", first, again, other)
	}
	defaults := printed(t, "tuning")
	if hash("--seed", "7", "--tuning", tuningFile(t, defaults)) != first {
		t.Error("the printed defaults change the match")
	}
	if printed(t, "tuning", "--tuning", tuningFile(t, defaults)) != defaults {
		t.Error("the printed defaults do not load back unchanged")
	}
}

func TestTraceFlagsSetTheScene(t *testing.T) {
	tuning := tuningFile(t, "[enemy.tracker]\nspeed = 600")
	rows := strings.Split(printed(t, "trace", "tracker", "--y", "500", "--player", "100,490", "--first-shot", "0.1",
		"--speed", "200", "--ticks", "3", "--tuning", tuning), "\n")
	want := "tick,x,y,shots 0,1950.000,500.000,0 1,1930.000,495.000,0 2,1910.000,490.000,0 3,1890.000,490.000,1 "
	if got := strings.Join(rows, " "); got != want {
		t.Errorf("the rows are\n%s\nwant\n%s", got, want)
	}
	// A quarter of a turn on, the sine is at its lowest on the screen.
	if csv := printed(t, "trace", "basic", "--y", "300", "--phase", "1.540796", "--ticks", "1"); !strings.Contains(csv, "\n1,1948.000,380.000,0\n") {
		t.Errorf("--phase is not in radians:\n%s", csv)
	}
}

func TestSystemsListsPluginsInTheirStage(t *testing.T) {
	wind := ecs.NewPlugin("wind", 1, func(w *ecs.World) {
		w.AddSystem(ecs.System{Name: "wind", Stage: ecs.Missiles, Before: []string{"movement"}, Run: func(*ecs.Rand) {}})
	})
	for want, args := range map[string][]string{
		"\nmissiles    wind, movement\n":                    {"systems"},
		`{"name":"missiles","systems":["wind","movement"]}`: {"systems", "--json"},
	} {
		var out bytes.Buffer
		if cli.Run(t.Context(), args, &out, &out, wind); !strings.Contains(out.String(), want) {
			t.Errorf("sortie %v printed\n%s\nwant %q in it", args, &out, want)
		}
	}
}

func TestTraceStartsWhereItIsTold(t *testing.T) {
	if got := printed(t, "trace", "tracker", "--x", "900", "--y", "50", "--ticks", "1"); !strings.Contains(got, "\n0,900.000,50.000,0\n") {
		t.Error(got)
	}
}

func TestHelpAndVersionHaveTheirUsualSpellings(t *testing.T) {
	if printed(t, "help", "sim") != printed(t, "sim", "--help") || printed(t, "--version") != printed(t, "version") {
		t.Error("they print something else")
	}
}
