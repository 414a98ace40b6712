// Package api_test keeps the record of the public API in go.txt and flags.txt,
// so that each change to it shows in a diff. It also checks the manual.
package api_test

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "write the record again")

// check fails if a file of the record does not have exactly these lines.
func check(t *testing.T, file string, lines []string) {
	t.Helper()
	slices.Sort(lines)
	if *update {
		if err := os.WriteFile(file, []byte(strings.Join(lines, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	recorded := strings.Split(strings.TrimSpace(read(t, "internal/api/"+file)), "\n")
	if diff := slices.Concat(missing("- ", recorded, lines), missing("+ ", lines, recorded)); len(diff) > 0 {
		t.Errorf("%s is out of date: run \"make api\", and review the diff\n%s", file, strings.Join(diff, "\n"))
	}
}

// missing returns the lines that are not among the others, each after a sign.
func missing(sign string, lines, others []string) (diff []string) {
	for _, line := range lines {
		if !slices.Contains(others, line) {
			diff = append(diff, sign+line)
		}
	}
	return diff
}
