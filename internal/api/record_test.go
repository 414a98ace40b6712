// Package api_test holds the public API to its record, in go.txt and flags.txt.
package api_test

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "add what is new to the record; nothing is ever taken out")

// check fails if a recorded line no longer holds, or a line is not recorded yet.
func check(t *testing.T, file string, lines []string) {
	t.Helper()
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	recorded := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	for _, line := range recorded {
		if !slices.Contains(lines, line) {
			t.Errorf("incompatible change: programs may rely on\n%s", line)
		}
	}
	for _, line := range lines {
		if slices.Contains(recorded, line) {
			continue
		}
		recorded = append(recorded, line)
		if !*update {
			t.Errorf("not in %s; if it is to be kept for good, run \"go test ./internal/api -update\"\n%s", file, line)
		}
	}
	if slices.Sort(recorded); *update {
		if err := os.WriteFile(file, []byte(strings.Join(recorded, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}
