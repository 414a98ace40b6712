package dev

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sortie-engine/sortie/server/cli/internal/watch"
)

func TestTheWatchWakesForWhatABuildReads(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir, outside := t.TempDir(), filepath.Join(t.TempDir(), "hard.toml")
		write := func(path string) {
			before, _ := os.ReadFile(path)
			if os.MkdirAll(filepath.Dir(path), 0o700) != nil || os.WriteFile(path, append(before, 'x'), 0o600) != nil {
				t.Fatal("cannot write", path)
			}
		}
		write(outside)
		output, err := os.Create(filepath.Join(dir, "output.txt"))
		if err != nil {
			t.Fatal(err)
		}
		defer output.Close()
		w := watch.Sources(append([]string{dir}, namedFiles(dir, []string{"--stage", "2", "--tuning=" + outside})...), openFiles(output))
		for name, want := range map[string]bool{
			"boss.go": true, "assets/new/ship.png": true, "bloom.xml": true, outside: true,
			"boss_test.go": false, ".git/index": false, ".boss.go.swp": false, "boss.go~": false,
			"output.txt": false, "dev.log": false,
		} {
			if !filepath.IsAbs(name) {
				name = filepath.Join(dir, name)
			}
			write(name)
			ctx, cancel := context.WithTimeout(t.Context(), time.Second)
			if got := w.Wait(ctx); got != want {
				t.Errorf("writing %s wakes it: %v", name, got)
			}
			cancel()
		}
	})
}

func TestOutsideAGameItSaysWhereToRun(t *testing.T) {
	if err := Run(t.Context(), Options{Dir: t.TempDir()}); err == nil || !strings.Contains(err.Error(), "sortie new game") {
		t.Errorf("the error is %v", err)
	}
}
