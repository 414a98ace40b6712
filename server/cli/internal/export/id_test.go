package export

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sortie-engine/sortie/server/cli/internal/gotool"
)

func TestGamesNamedAlikeGetIDsThatDifferAndLast(t *testing.T) {
	idOf := func(main gotool.Main, wantWritten bool) string {
		t.Helper()
		id, written, err := DefaultID(main)
		if err != nil || written != wantWritten {
			t.Fatalf("%s: the id is %q, written: %v (error: %v)", main.ImportPath, id, written, err)
		}
		return id
	}
	mine, yours := gotool.Main{Dir: t.TempDir(), ImportPath: "sortie-star-run"}, gotool.Main{Dir: t.TempDir(), ImportPath: "sortie-star-run"}
	first := idOf(mine, true)
	if other := idOf(yours, true); other == first {
		t.Errorf("both have the id %q", first)
	}
	mine.ImportPath = "example.org/star-run"
	if again := idOf(mine, false); again != first {
		t.Errorf("the id was %q, and is %q once the module is renamed", first, again)
	}
	if id := idOf(gotool.Main{Dir: t.TempDir(), ImportPath: mine.ImportPath}, false); id != mine.ImportPath {
		t.Errorf("a game with a domain has the id %q", id)
	}

	if err := os.WriteFile(filepath.Join(mine.Dir, IDFile), []byte("<<<<<<< HEAD\na\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, _, err := DefaultID(mine); err == nil || !strings.Contains(err.Error(), IDFile) {
		t.Errorf("with a damaged file the error is %v", err)
	}
}
