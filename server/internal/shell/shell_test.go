package shell

import (
	"os"
	"os/exec"
	"testing"
)

func TestAShellTakesAWordAsItIs(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil && os.Getenv("CI") != "true" {
		t.Skip("SKIPPED: there is no sh")
	}
	for _, word := range []string{"/a/b.replay", "Zoë", "a b", "it's", `a$HOME"\*;b`} {
		if got, err := exec.Command("sh", "-c", "printf %s "+Word(word)).Output(); string(got) != word {
			t.Errorf("%q became %q (%v)", word, got, err)
		}
	}
}
