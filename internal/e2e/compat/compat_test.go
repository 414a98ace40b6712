package compat

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const engine = "github.com/sortie-engine/sortie"

func TestTheLastRelease(t *testing.T) {
	today, err := filepath.Abs("../../..")
	check(t, err)
	old := unpack(t, today)
	run(t, old, "go", "build", "-buildvcs=false", "-ldflags=-w", "-o", "bin/", "./server/cmd/sortie")
	for _, template := range []string{"game", "enemy"} {
		run(t, old, filepath.Join(old, "bin", "sortie"), "new", template, "wasp", "--dir", template, "--engine", old)
	}
	for _, s := range steps {
		s.apply(t, old)
	}

	t.Run("stored", func(t *testing.T) {
		// The tests in ./stored import Starfall. This go.mod makes it the release's.
		mod := filepath.Join(t.TempDir(), "go.mod")
		write(t, mod, read(t, "../go.mod"))
		write(t, filepath.Join(filepath.Dir(mod), "go.sum"), read(t, "../go.sum")+read(t, today, "go.sum"))
		run(t, ".", "go", "mod", "edit", "-replace", engine+"="+today, "-replace", engine+"/examples="+filepath.Join(old, "examples"), mod)
		goTest(t, ".", "-modfile", mod, "./stored", "-args", "-release")
	})
	for _, module := range []string{"examples", "game", "enemy"} {
		t.Run(module, func(t *testing.T) {
			dir := filepath.Join(old, module)
			write(t, filepath.Join(dir, "go.sum"), read(t, dir, "go.sum")+read(t, today, "go.sum"))
			run(t, dir, "go", "mod", "edit", "-replace", engine+"="+today)
			// The tests that are left out are of that release's manual, not of its programs.
			goTest(t, dir, "-skip", "^(TestTheGuidesShow|TestTheSamplesOfTheGuides)", "./...")
		})
	}
}

// unpack returns a folder with the release's source.
func unpack(t *testing.T, checkout string) string {
	dir, archive := t.TempDir(), filepath.Join(t.TempDir(), "release.tar")
	if out, err := exec.Command("git", "-C", checkout, "archive", "-o", archive, release).CombinedOutput(); err != nil {
		problem := fmt.Sprintf("it needs git, and commit %.7s in the history (git fetch --unshallow): %v: %s", release, err, bytes.TrimSpace(out))
		if os.Getenv("CI") == "true" {
			t.Fatal(problem)
		}
		fmt.Fprintf(os.Stderr, "SKIPPED %s: %s\n", t.Name(), problem)
		t.SkipNow()
	}
	run(t, dir, "tar", "-xf", archive)
	return dir
}

func (s step) apply(t *testing.T, dir string) {
	text := read(t, dir, s.file)
	if !strings.Contains(text, s.old) {
		t.Fatalf("%s does not have %q, which a step replaces", s.file, s.old)
	}
	write(t, filepath.Join(dir, s.file), strings.ReplaceAll(text, s.old, s.new))
}

// goTest runs the tests of another module, and fails unless some ran and all passed.
func goTest(t *testing.T, dir string, args ...string) {
	t.Helper()
	flags := []string{"test", "-mod=mod", "-vet=off", "-count=1", "-v", fmt.Sprint("-short=", testing.Short())}
	out, err := command(dir, "go", append(flags, args...)...).CombinedOutput()
	var problems strings.Builder
	passed := 0
	for line := range strings.Lines(string(out)) {
		if trimmed := strings.TrimSpace(line); strings.HasPrefix(trimmed, "--- PASS") {
			passed++
		} else if !strings.HasPrefix(trimmed, "=== ") {
			problems.WriteString(line)
		}
	}
	if err != nil || passed == 0 {
		t.Fatalf("%d tests passed (%v):\n%s", passed, err, &problems)
	}
	t.Logf("%d tests passed", passed)
}

func command(dir, program string, args ...string) *exec.Cmd {
	c := exec.Command(program, args...)
	c.Dir = dir
	return c
}

func run(t *testing.T, dir, program string, args ...string) {
	t.Helper()
	c := command(dir, program, args...)
	if out, err := c.CombinedOutput(); err != nil {
		t.Fatalf("%v: %v\n%s", c, err, out)
	}
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	check(t, err)
	return string(text)
}

func write(t *testing.T, path, text string) {
	t.Helper()
	check(t, os.WriteFile(path, []byte(text), 0o600))
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
