package cli_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestANewGamePassesItsTestsAndIsWon(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds two programs")
	}
	dir := filepath.Join(t.TempDir(), "my games", "star-run")
	printed(t, "new", "game", "star-run", "--dir", dir)
	if out := goOffline(t, dir, "test", "-v"); strings.Count(out, "--- PASS") != 3 {
		t.Errorf("want the module's three tests to pass:\n%s", out)
	}
	addTheReadmesBoss(t, dir)
	out := goOffline(t, dir, "run", ".", "sim", "--json", "--matches", "4", "--invulnerable")
	var report struct{ Won int }
	if err := json.Unmarshal([]byte(out), &report); err != nil || report.Won != 4 || strings.Contains(out, `"bomber"`) {
		t.Errorf("want four matches won, and no built-in enemy (error: %v):\n%s", err, out)
	}
	out = goOffline(t, dir, "run", ".", "sim", "--json", "--matches", "1", "--ticks", "300", "--spawn", "flower")
	if !strings.Contains(out, `"flower","spawned":1,`) || !strings.Contains(out, `"scout","spawned":0`) {
		t.Errorf("want the README's boss, and nothing of the stage:\n%s", out)
	}
}

func TestTheOtherKindsOfGamePassTheirTests(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds two programs")
	}
	for kind, mark := range map[string]string{"vertical": "fixed.Up", "twin-stick": "ship.TwinStick"} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			printed(t, "new", "game", "swarm", "--kind", kind, "--dir", dir)
			if main, err := os.ReadFile(filepath.Join(dir, "main.go")); !bytes.Contains(main, []byte(mark)) {
				t.Errorf("main.go lacks %s (error: %v)", mark, err)
			}
			if out := goOffline(t, dir, "test", "-v"); strings.Count(out, "--- PASS") != 3 {
				t.Errorf("want the module's three tests to pass:\n%s", out)
			}
		})
	}
}

func addTheReadmesBoss(t *testing.T, dir string) {
	t.Helper()
	boss := regexp.MustCompile("(?s)```go\n(.*?)```").FindStringSubmatch(readGuide(t, "../README.md"))[1]
	main, err := os.ReadFile(filepath.Join(dir, "main.go"))
	main = bytes.Replace(main, []byte("[]ecs.Plugin{"), []byte("[]ecs.Plugin{Flower, "), 1)
	err = errors.Join(err, os.WriteFile(filepath.Join(dir, "main.go"), main, 0o600), os.WriteFile(filepath.Join(dir, "flower.go"), []byte(boss), 0o600))
	if err != nil {
		t.Fatal(err)
	}
}
