package cli_test

import (
	"encoding/json"
	"path/filepath"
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
	out := goOffline(t, dir, "run", ".", "sim", "--json", "--matches", "4", "--invulnerable")
	var report struct{ Won int }
	if err := json.Unmarshal([]byte(out), &report); err != nil || report.Won != 4 || strings.Contains(out, `"bomber"`) {
		t.Errorf("want four matches won, and no built-in enemy (error: %v):\n%s", err, out)
	}
}
