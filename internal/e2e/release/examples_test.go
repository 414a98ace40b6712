package release

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// pictures compares release 1's docs with what "trace" draws, byte for byte. Today it
// draws more: what a kill drops, and a missile until it is wholly off the field.
const pictures = "TestTheGuideShowsEveryKindAsItFliesToday"

// The examples stand for a studio's module, whose author changes only the engine that it requires.
func TestTheOldExamplesPassOnTodaysEngine(t *testing.T) {
	dir := filepath.Join(oldSource(t), "examples")
	t.Parallel()
	check(t, os.RemoveAll(filepath.Join(dir, "e2e"))) // they test release 1's page
	sums := append(read(t, dir, "go.sum"), read(t, checkout, "go.sum")...)
	check(t, os.WriteFile(filepath.Join(dir, "go.sum"), sums, 0o600))
	must(output(dir, "go", "mod", "edit", "-replace", "github.com/sortie-engine/sortie="+checkout))(t)

	out, err := output(dir, "go", "test", "-mod=mod", "-count=1", "-v", "-skip", pictures, "./...")
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	tests := 0
	for _, pattern := range []string{"*_test.go", "*/*_test.go"} {
		for _, file := range must(filepath.Glob(filepath.Join(dir, pattern)))(t) {
			tests += strings.Count(string(read(t, file)), "\nfunc Test")
		}
	}
	if passed := strings.Count("\n"+string(out), "\n--- PASS: Test"); passed != tests-1 {
		t.Errorf("%d of their %d tests passed:\n%s", passed, tests, out)
	}
}
