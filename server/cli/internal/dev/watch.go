package dev

import (
	"context"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const (
	lookEvery = 100 * time.Millisecond
	// maxFiles is how many are looked at, which bounds the cost of a huge module.
	maxFiles = 20_000
)

// A version is a checksum.
type version uint32

// A watch tells when files have changed. It looks at their sizes and times,
// which holds for every editor's way of saving, and on every file system.
type watch struct {
	roots []string
	used  version
	begun bool
}

// wait returns at once the first time, and then when the files have changed and
// come to rest. It returns false once ctx has ended.
func (w *watch) wait(ctx context.Context) bool {
	for seen := w.look(); ctx.Err() == nil; {
		if !w.begun {
			w.used, w.begun = seen, true
			return true
		}
		select {
		case <-ctx.Done():
		case <-time.After(lookEvery):
			before := seen
			seen = w.look()
			if seen == before && seen != w.used {
				w.used = seen
				return true
			}
		}
	}
	return false
}

func (w *watch) look() version {
	sum, files := crc32.NewIEEE(), 0
	for _, root := range w.roots {
		_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error { // what is gone counts by its absence
			switch {
			case err != nil:
			case files == maxFiles:
				return fs.SkipAll
			case path != root && ignored(entry.Name()) && entry.IsDir():
				return fs.SkipDir
			case path == root || !ignored(entry.Name()):
				if info, err := os.Stat(path); err == nil && !info.IsDir() {
					fmt.Fprintln(sum, path, info.Size(), info.ModTime().UnixNano())
					files++
				}
			}
			return nil
		})
	}
	return version(sum.Sum32())
}

// ignored says whether a name is one that no build reads: tests, tools' folders and editors' scratch.
func ignored(name string) bool {
	return name[0] == '.' || name[0] == '#' || name == "node_modules" || strings.HasSuffix(name, "~") || strings.HasSuffix(name, "_test.go")
}

// versionOf sums the content of files.
func versionOf(files []string) version {
	sum := crc32.NewIEEE()
	for _, name := range files {
		if f, err := os.Open(name); err == nil {
			_, _ = io.Copy(sum, f) // one that cannot be read is reported by the program that needs it
			_ = f.Close()
		}
	}
	return version(sum.Sum32())
}
