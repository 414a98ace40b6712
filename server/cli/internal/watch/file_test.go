package watch

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestEveryWayOfReplacingAFileIsSeenAgainAndAgain(t *testing.T) {
	check := func(err error) {
		if err != nil {
			t.Skip("this system cannot set that up:", err)
		}
	}
	write := func(path, text string) {
		check(os.MkdirAll(filepath.Dir(path), 0o700))
		check(os.WriteFile(path, []byte(text), 0o600))
	}
	relink := func(target, path string) {
		check(os.MkdirAll(filepath.Dir(path), 0o700))
		check(os.Symlink(target, path+"~"))
		check(os.Rename(path+"~", path))
	}
	for name, replace := range map[string]func(text string){
		"in place, at the same time": func(text string) {
			write("etc/game.toml", text)
			check(os.Chtimes("etc/game.toml", time.Unix(1, 0), time.Unix(1, 0)))
		},
		"by renaming":      func(text string) { write("etc/new", text); check(os.Rename("etc/new", "etc/game.toml")) },
		"with its folder":  func(text string) { check(os.RemoveAll("etc")); write("etc/game.toml", text) },
		"by a new link":    func(text string) { write(text+"/file", text); relink("../"+text+"/file", "etc/game.toml") },
		"by a new release": func(text string) { write(text+"/game.toml", text); relink(text, "etc") },
		"as a ConfigMap": func(text string) {
			old, _ := os.Readlink("etc/..data")
			write("etc/.."+text+"/game.toml", text)
			relink(".."+text, "etc/..data")
			if old == "" {
				relink("..data/game.toml", "etc/game.toml")
			} else {
				check(os.RemoveAll("etc/" + old))
			}
		},
	} {
		t.Chdir(t.TempDir())
		replace("a")
		w := File("etc/game.toml", 100)
		for _, text := range []string{"b", "c", "d"} {
			replace(text)
			early, _ := w.Look()
			changed, _ := w.Look()
			again, _ := w.Look()
			if early || !changed || again {
				t.Errorf("%s, to %s: three looks give %v, %v and %v", name, text, early, changed, again)
			}
		}
	}
}
