package cli_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sortie-engine/sortie/ecs"
)

func TestThePlainProgramPointsToTheGameInItsFolder(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "wasp")
	printed(t, "new", "enemy", "wasp", "--dir", dir)
	t.Chdir(dir)
	hinted := func(command string, plugins ...ecs.Plugin) bool {
		return strings.Contains(runWith(t, plugins, command).stderr, `"go run . `+command)
	}
	if !hinted("systems") {
		t.Error("systems passes over the game with no word")
	}
	if hinted("version") || hinted("systems", ecs.NewPlugin("wasp", 1, func(*ecs.World) {})) {
		t.Error("a command that plays no game has the hint, or the game's own program has")
	}
	if err := os.WriteFile("main.go", []byte("package main\n\nfunc main() { cli.Main() }\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if hinted("systems") {
		t.Error("a folder with only the built-in game has the hint")
	}
}
