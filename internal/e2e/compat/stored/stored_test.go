package stored

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/sortie-engine/sortie/examples/campaign/starfall"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/replay"
)

const folder = "testdata/release2/"

var release = flag.Bool("release", false, "the Starfall of this build is the release's")

// A fixture is a stored file, and what the release made of it.
type fixture struct {
	File string
	// Tick and Hash are those of its world: for a replay, at the end.
	Tick uint32
	Hash string
	// Later is the hash after playOn.
	Later string
}

// each runs a test for every fixture of one format.
func each(t *testing.T, suffix string, test func(t *testing.T, f fixture, content []byte)) {
	if !*release {
		t.Skip(`"make test-compat" runs it`)
	}
	var fixtures []fixture
	if err := json.Unmarshal(must(os.ReadFile(folder+"hashes.json")), &fixtures); err != nil {
		t.Fatal(err)
	}
	found := false
	for _, f := range fixtures {
		if strings.HasSuffix(f.File, suffix) {
			found = true
			t.Run(f.File, func(t *testing.T) { test(t, f, must(os.ReadFile(folder+f.File))) })
		}
	}
	if !found {
		t.Errorf("there is no %s file", suffix)
	}
}

func TestReplaysVerify(t *testing.T) {
	each(t, ".replay", func(t *testing.T, f fixture, content []byte) {
		r := must(replay.Read(bytes.NewReader(content)))
		if differences := r.Differences(starfall.Game); len(differences) > 0 {
			t.Errorf("the game is said to differ: %q", differences)
		}
		p, err := r.Play(starfall.Game)
		for err == nil {
			err = p.Step()
		}
		if !errors.Is(err, io.EOF) {
			t.Fatal(err)
		}
		f.check(t, p.World())
	})
}

func TestSavedWorldsLoadWholeAndPlayOn(t *testing.T) {
	each(t, ".world.gz", func(t *testing.T, f fixture, content []byte) {
		rules := must(game.NewRules(starfall.Game))
		save := must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(content)))))
		for _, name := range []string{"the release's save", "today's save of it"} {
			w, changes, err := game.Load(rules, save)
			if err != nil || len(changes) > 0 {
				t.Fatalf("%s loads with the changes %q and the error %v", name, changes, err)
			}
			save = must(w.Save(nil))
			f.check(t, w)
		}
	})
}

// check compares a world with the release's, as it is and after it has played on.
func (f fixture) check(t *testing.T, w *game.World) {
	t.Helper()
	if w.Tick() != f.Tick || hash(w) != f.Hash {
		t.Fatalf("it has %s in tick %d, want %s in tick %d", hash(w), w.Tick(), f.Hash, f.Tick)
	}
	if f.Later == "" {
		return
	}
	if playOn(t, w); hash(w) != f.Later {
		t.Fatalf("it plays on to %s, want %s", hash(w), f.Later)
	}
}

// hash is as much of a world's digest as a replay holds.
func hash(w *game.World) string {
	d := w.Digest()
	return fmt.Sprintf("%016x/%08x", d.Hash, uint32(d.Rest))
}

// playOn has both players move, shoot, charge and bomb for 30 s.
func playOn(t *testing.T, w *game.World) {
	moves := []wire.Keys{
		wire.Up | wire.Shoot, wire.Right | wire.Shoot, wire.Down, wire.Down | wire.Left | wire.Shoot, wire.Shoot, wire.Up | wire.Button2,
	}
	for tick := range 1800 {
		for id := wire.PlayerID(1); id <= 2; id++ {
			seq, _ := w.LastSeq(id)
			if err := w.ApplyKeys(id, moves[(tick/50+int(id))%len(moves)], seq+1); err != nil {
				t.Fatal(err)
			}
		}
		w.Step()
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
