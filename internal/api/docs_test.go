package api_test

import (
	"io/fs"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// docs/architecture.md has readers list the packages with their doc comments.
func TestEveryPackageSaysWhatItIsFor(t *testing.T) {
	out, err := exec.Command("go", "list", "-find", "-f", "{{if and .GoFiles (not .Doc)}}{{.ImportPath}}{{end}}", module+"...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for path := range strings.FieldsSeq(string(out)) {
		t.Errorf("%s has no doc comment", path)
	}
}

func TestTheArchitectureNamesOnlyFilesThatExist(t *testing.T) {
	exists := func(path string) bool {
		return slices.ContainsFunc([]string{"", "internal/web/page/"}, func(folder string) bool {
			_, err := fs.Stat(os.DirFS(root), strings.TrimSuffix(folder+path, "/"))
			return err == nil
		})
	}
	paths := matches("`([a-z]+/[\\w/.]*)`", read(t, "docs/architecture.md"))
	if len(paths) == 0 {
		t.Fatal("docs/architecture.md names no file")
	}
	for _, path := range paths {
		if !exists(path[1]) {
			t.Errorf("docs/architecture.md names %s, which does not exist", path[1])
		}
	}
}
