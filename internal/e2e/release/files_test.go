package release

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
)

func read(t *testing.T, path ...string) []byte {
	t.Helper()
	return must(os.ReadFile(filepath.Join(path...)))(t)
}

func write(t *testing.T, text string) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "file")
	check(t, os.WriteFile(file, []byte(text), 0o600))
	return file
}

// files returns the content of each file under a folder whose name has a suffix, by its path from there.
func files(t *testing.T, dir, suffix string) map[string][]byte {
	t.Helper()
	found := map[string][]byte{}
	check(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && strings.HasSuffix(path, suffix) {
			found[path] = read(t, dir, path)
		}
		return err
	}))
	return found
}

// replaysAlike checks that today's program says of a replay all that release 1's does.
func replaysAlike(t *testing.T, old, today version, file string) {
	t.Helper()
	for _, command := range []string{"info", "verify"} {
		keeps(t, "replay "+command+" "+filepath.Base(file), old.report(t, "replay", command, file), today.report(t, "replay", command, file), reflect.DeepEqual)
	}
	printed := func(v version) object { return table(t, v.run(t, "replay", "info", "--print-tuning", file)) }
	keeps(t, "the tuning of "+filepath.Base(file), printed(old), printed(today), reflect.DeepEqual)
}

func TestTheCommittedReplaysOpen(t *testing.T) {
	old, today := versions(t)
	// Today's own tests verify each with the plugins that it needs.
	stored := files(t, filepath.Join(old.source, "server/replay/testdata"), ".replay")
	paths := []string{"examples/replays/v1-examples.replay"}
	for name := range stored {
		paths = append(paths, "server/replay/testdata/"+name)
	}
	if len(paths) != 6 {
		t.Fatalf("release 1 has six replays, but these were found: %v", paths)
	}
	for _, path := range paths {
		if !bytes.Equal(read(t, old.source, path), read(t, today.source, path)) {
			t.Errorf("%s has been changed", path)
		}
	}
	for name := range stored {
		replaysAlike(t, old, today, filepath.Join(old.source, "server/replay/testdata", name))
	}
}

func table(t *testing.T, text string) (values object) {
	t.Helper()
	check(t, toml.Unmarshal([]byte(text), &values))
	return values
}

func TestThePrintedTuningMeansTheSame(t *testing.T) {
	old, today := versions(t)
	changes := write(t, "[ship]\nhealth = 7\nspeed = 333\n[waves]\nmin_count = 9\nmax_count = 14\n[enemy.basic]\nhealth = 35\n")
	hashes := map[any]bool{}
	for _, printed := range []string{old.run(t, "tuning"), old.run(t, "tuning", "--tuning", changes)} {
		file := write(t, printed)
		keeps(t, "the tuning", table(t, printed), table(t, today.run(t, "tuning", "--tuning", file)), reflect.DeepEqual)
		sim := []string{"sim", "--tuning", file, "--seed=3", "--ticks=7200", "--invulnerable"}
		want, got := old.report(t, sim...), today.report(t, sim...)
		if got["hash"] != want["hash"] {
			t.Errorf("the match under it ends as %v, want %v", got, want)
		}
		hashes[want["hash"]] = true
	}
	if len(hashes) != 2 {
		t.Errorf("the changes made no difference: %v", hashes)
	}
}

func TestTheDataFolderAndTheJoinKeyAreTakenOver(t *testing.T) {
	old, today := versions(t)
	data, key := t.TempDir(), write(t, strings.Repeat("0123456789abcdef", 4)+"\n")
	token := strings.TrimSpace(old.run(t, "token", "--join-key", key, "--name=Ada", "--room=DEN"))
	serveAMatch := func(v version) (pin string) {
		n := v.serve(t, "--data", data, "--join-key", key, "--record", "--spawn=basic")
		p := old.join(t, n, "-room=DEN", "-token", token)
		p.sees("it scores", func(s sight) bool { return s.Score > 0 })
		p.stop()
		n.stop()
		return n.Pin
	}

	pin := serveAMatch(old)
	before, replays := files(t, data, ""), files(t, data, ".replay")
	if len(before["certificate.pem"]) == 0 || len(before["reset.key"]) == 0 || len(replays) != 1 {
		t.Fatalf("release 1 left %d files, of which %d replays", len(before), len(replays))
	}
	if now := serveAMatch(today); now != pin {
		t.Errorf("the pin was %s, and is %s", pin, now)
	}
	after := files(t, data, "")
	for name, content := range before {
		if !bytes.Equal(after[name], content) {
			t.Errorf("%s is changed or gone", name)
		}
	}
	if n := len(files(t, data, ".replay")); n != 2 {
		t.Errorf("there are %d replays after two matches", n)
	}
	for name := range replays {
		file := filepath.Join(data, name)
		replaysAlike(t, old, today, file)
		result := decode[struct {
			Verified  bool
			EndsEarly bool `json:"ends_early"`
			Players   []struct{ Name string }
		}](t, today.run(t, "replay", "verify", "--json", file))
		if !result.Verified || result.EndsEarly || len(result.Players) != 1 || result.Players[0].Name != "Ada" {
			t.Errorf("the recorded match is not whole: %+v", result)
		}
	}
}
