package release

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
)

// commit is release 1.
const commit = "627df28e80d22d130ed34ab9008ad43cc718b79b"

var (
	checkout string // today's source
	work     string // release 1's source, and all programs
)

func TestMain(m *testing.M) {
	var err error
	if checkout, err = filepath.Abs("../../.."); err == nil {
		work, err = os.MkdirTemp("", "sortie-release")
	}
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(work)
	m.Run()
}

// A version is the programs of one state of the source.
type version struct{ name, source, sortie, player string }

// archive is release 1's source as a tar file.
var archive = sync.OnceValues(func() ([]byte, error) { return output(checkout, "git", "archive", commit) })

var unpack = sync.OnceValues(func() (string, error) {
	source, _ := archive()
	dir := filepath.Join(work, "source")
	if err := os.CopyFS(filepath.Join(dir, "player"), os.DirFS("testdata/player")); err != nil {
		return "", err
	}
	tar := exec.Command("tar", "-x", "-C", dir)
	tar.Stdin, tar.Stderr = bytes.NewReader(source), os.Stderr
	return dir, tar.Run()
})

// oldSource returns the folder of release 1's source, or skips the test if the history lacks it.
func oldSource(t *testing.T) string {
	t.Helper()
	if _, err := archive(); err != nil {
		fmt.Fprintf(os.Stderr, "SKIPPED %s: it needs git, and release 1 in this checkout's history (git fetch --unshallow): %v\n", t.Name(), err)
		t.SkipNow()
	}
	return must(unpack())(t)
}

var buildOld = sync.OnceValues(func() (version, error) {
	source, _ := unpack()
	return build("release 1", source, source, "./server/cmd/sortie", "./player")
})

var buildToday = sync.OnceValues(func() (version, error) {
	const module = "github.com/sortie-engine/sortie/"
	return build("today", checkout, ".", module+"server/cmd/sortie", module+"examples/campaign", "./testdata/player")
})

func build(name, source, dir string, packages ...string) (version, error) {
	bin := filepath.Join(work, name) + string(filepath.Separator)
	_, err := output(dir, "go", append([]string{"build", "-ldflags=-w", "-buildvcs=false", "-o", bin}, packages...)...)
	return version{name, source, bin + "sortie", bin + "player"}, err
}

// versions returns release 1 and today's Sortie, and lets the test run beside the others.
func versions(t *testing.T) (old, today version) {
	t.Helper()
	oldSource(t)
	t.Parallel()
	return must(buildOld())(t), must(buildToday())(t)
}

// campaign returns today's version with the campaign for its game.
func campaign(today version) version {
	today.name, today.sortie = "the campaign", filepath.Join(filepath.Dir(today.sortie), "campaign")
	return today
}
