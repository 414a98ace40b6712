package cli_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func readGuide(t *testing.T, name string) string {
	t.Helper()
	guide, err := os.ReadFile("../../docs/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(guide), "\r\n", "\n")
}

// goOffline runs the go command in a new module, with no network.
func goOffline(t *testing.T, dir string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), "go", slices.Insert(args, 1, "-mod=readonly")...)
	command.Dir, command.Env = dir, append(os.Environ(), "GOPROXY=off", "GOWORK=off")
	out, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("go %v: %v\n%s", args, err, out)
	}
	return string(out)
}

// TestTheEnemyGuideWorks follows docs/enemies.md in an empty folder.
func TestTheEnemyGuideWorks(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds two programs")
	}
	guide, dir := readGuide(t, "enemies.md"), filepath.Join(t.TempDir(), "my games", "wasp")
	printed(t, "new", "enemy", "wasp", "--dir", dir)

	files := regexp.MustCompile("(?s)`(\\w+\\.go)`:\n\n```go\n(.*?)```").FindAllStringSubmatch(guide, -1)
	if len(files) == 0 || len(files) != strings.Count(guide, "```go") {
		t.Fatal("each block of Go must follow the name of its file and a colon")
	}
	for _, file := range files {
		path := filepath.Join(dir, file[1])
		if written, _ := os.ReadFile(path); file[1] == "enemy.go" && strings.ReplaceAll(string(written), "\r\n", "\n") != file[2] {
			t.Errorf("the guide's enemy.go is not what the command writes:\n%s", written)
		}
		if err := os.WriteFile(path, []byte(file[2]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	out := goOffline(t, dir, "test", "-v", "-bench", ".", "-benchtime", "100x")
	if strings.Count(out, "--- PASS") != 3 || !strings.Contains(out, "ns/op") {
		t.Errorf("want the module's two tests and the guide's one to pass, and its benchmark to run:\n%s", out)
	}
	tuning := tuningFile(t, regexp.MustCompile("(?s)```toml\n(.*?)```").FindStringSubmatch(guide)[1])
	out = goOffline(t, dir, "run", ".", "sim", "--json", "--matches", "4", "--ticks", "3600", "--tuning", tuning)
	if !regexp.MustCompile(`"wasp","spawned":[1-9]`).MatchString(out) {
		t.Errorf("the waves brought no wasp:\n%s", out)
	}
}

func TestTheBalancingGuideShowsWhatSimPrints(t *testing.T) {
	shown := regexp.MustCompile("(?s)\\$ sortie (sim [^\n]*)\n(.*?)```").FindStringSubmatch(readGuide(t, "balancing.md"))
	if got := printed(t, strings.Fields(shown[1])...); got != shown[2] {
		t.Errorf("docs/balancing.md is out of date: sortie %s prints\n%s", shown[1], got)
	}
}
