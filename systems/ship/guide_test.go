package ship_test

import (
	"os"
	"strings"
	"testing"

	gt "github.com/sortie-engine/sortie/internal/gametest"
)

func TestTheGuideShowsOnlyCodeThatRuns(t *testing.T) {
	read := func(path string) string {
		content, err := os.ReadFile(path)
		gt.Must(t, err)
		return strings.ReplaceAll(string(content), "\r\n", "\n")
	}
	examples := read("example_test.go") + read("../weapon/example_test.go")
	blocks := strings.Split(read("../../docs/ships.md"), "```go\n")[1:]
	for _, block := range blocks {
		code, _, _ := strings.Cut(block, "```")
		if !strings.Contains(examples, code) {
			t.Errorf("no example has this block of docs/ships.md:\n%s", code)
		}
	}
	if len(blocks) == 0 {
		t.Error("docs/ships.md shows no code")
	}
}
