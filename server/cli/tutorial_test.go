package cli_test

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var tutorialDir = flag.String("tutorial", "", "follow the tutorial in this folder, and keep it")

// A block of the tutorial follows the name of its file. It is the whole file, or a diff.
var tutorialBlock = regexp.MustCompile("(?s)`(\\w+\\.go)`:\n\n```(go|diff)\n(.*?)```")

// TestTheTutorialWorks follows docs/tutorial.md in an empty folder, and builds the game after each step.
func TestTheTutorialWorks(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds a program many times")
	}
	dir := *tutorialDir
	if dir == "" {
		dir = filepath.Join(t.TempDir(), "my games", "star-run")
	}
	printed(t, "new", "game", "star-run", "--dir", dir)
	for _, step := range strings.Split(readGuide(t, "tutorial.md"), "\n## ") {
		blocks := tutorialBlock.FindAllStringSubmatch(step, -1)
		if len(blocks) != strings.Count(step, "```go")+strings.Count(step, "```diff") {
			t.Fatalf("each block of Go must follow the name of its file and a colon:\n%s", step)
		}
		for _, block := range blocks {
			path, text := filepath.Join(dir, block[1]), block[3]
			if block[2] == "diff" {
				text = patched(t, path, text)
			}
			if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		if len(blocks) > 0 {
			goOffline(t, dir, "list", "-export") // it compiles, and spares the time of linking
		}
	}

	if out := goOffline(t, dir, "test", "-v"); strings.Count(out, "--- PASS") != 4 {
		t.Errorf("want the module's three tests and the tutorial's one to pass:\n%s", out)
	}
	out := goOffline(t, dir, "run", ".", "sim", "--json", "--matches", "2", "--invulnerable", "--choose", "difficulty=Hard")
	var report struct{ Won int }
	if err := json.Unmarshal([]byte(out), &report); err != nil || report.Won != 2 {
		t.Errorf("want two matches won (error: %v):\n%s", err, out)
	}
	for _, want := range []string{`"wasp","spawned":6,`, `"flower","spawned":2,`} {
		if !strings.Contains(out, want) {
			t.Errorf("the two matches lack %s:\n%s", want, out)
		}
	}
}

// patched returns the text of a file with a diff of one hunk applied.
func patched(t *testing.T, path, diff string) string {
	t.Helper()
	var before, after string
	for line := range strings.Lines(diff) {
		if line[0] != '+' {
			before += line[1:]
		}
		if line[0] != '-' {
			after += line[1:]
		}
	}
	content, err := os.ReadFile(path)
	text := strings.ReplaceAll(string(content), "\r\n", "\n")
	if err != nil || strings.Count(text, before) != 1 {
		t.Fatalf("%s should have these lines once (error: %v):\n%s", path, err, before)
	}
	return strings.Replace(text, before, after, 1)
}
