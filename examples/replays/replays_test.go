// Package replays_test keeps a stored match of the example plugins verifying,
// as a studio would keep those of its bug reports.
package replays_test

import (
	"errors"
	"flag"
	"io"
	"io/fs"
	"os"
	"testing"

	"github.com/sortie-engine/sortie/examples/all"
	"github.com/sortie-engine/sortie/server/cli"
	"github.com/sortie-engine/sortie/server/replay"
)

// The file is never recorded again: if it fails, the change is at fault.
const (
	fixture = "v1-examples.replay"
	hash    = 0xc4ecad0fb56467b0
)

var addFixtures = flag.Bool("add-fixtures", false, "record the fixture if it is missing")

func open(t *testing.T) *replay.Replay {
	if _, err := os.Lstat(fixture); *addFixtures && errors.Is(err, fs.ErrNotExist) {
		args := []string{"sim", "--wave", "6", "--ticks", "9000", "--record", fixture}
		cli.Run(t.Context(), args, io.Discard, os.Stderr, all.Plugins()...)
	}
	r, err := replay.Open(fixture)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestFixtureKeepsVerifying(t *testing.T) {
	result, err := open(t).Verify(t.Context(), all.Plugins()...)
	if err != nil || result.Hash != hash {
		t.Errorf("the hash is %#x: %v", result.Hash, err)
	}
}

func TestFixtureHasEveryExample(t *testing.T) {
	p, err := open(t).Play(all.Plugins()...)
	seen := map[string]bool{}
	for ; err == nil; err = p.Step() {
		for _, e := range p.World().Snapshot(nil) {
			seen[p.World().Rules().Catalogue().Kinds[e.Kind].Name] = true
		}
	}
	if !errors.Is(err, io.EOF) {
		t.Fatal(err)
	}
	for _, kind := range []string{"diver", "splitter", "boss", "pickup"} {
		if !seen[kind] {
			t.Errorf("there is no %s in it", kind)
		}
	}
}
