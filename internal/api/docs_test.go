package api_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestTheArchitectureNamesEveryPackage(t *testing.T) {
	guide, err := os.ReadFile("../../docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	out, err := exec.Command("go", "list", "-find", module+"...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for path := range strings.FieldsSeq(strings.ReplaceAll(string(out), module, "")) {
		for _, group := range []string{"internal/cmd", "internal/web/test", "internal/gametest/storm"} {
			if strings.HasPrefix(path, group+"/") {
				path = group
			}
		}
		if !strings.Contains(string(guide), "`"+path+"`") {
			t.Errorf("docs/architecture.md has no line for %s", path)
		}
	}
}
