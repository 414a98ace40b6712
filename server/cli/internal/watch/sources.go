package watch

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// maxFiles is how many are looked at, which bounds the cost of a huge module.
const maxFiles = 20_000

// Sources watches the sizes and times of the files that a build may read, in and below
// some paths. It leaves out the outputs, which the watching program writes to.
func Sources(roots []string, outputs []fs.FileInfo) *Watch {
	return newWatch(100*time.Millisecond, func() version { return sourcesVersion(roots, outputs) })
}

func sourcesVersion(roots []string, outputs []fs.FileInfo) version {
	isOutput := func(info fs.FileInfo) bool {
		return slices.ContainsFunc(outputs, func(output fs.FileInfo) bool { return os.SameFile(info, output) })
	}
	sum, files := sha256.New(), 0
	for _, root := range roots {
		_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error { // what is gone counts by its absence
			switch {
			case err != nil:
			case files == maxFiles:
				return fs.SkipAll
			case path != root && ignored(entry.Name()) && entry.IsDir():
				return fs.SkipDir
			case path == root || !ignored(entry.Name()):
				if info, err := os.Stat(path); err == nil && !info.IsDir() && !isOutput(info) {
					fmt.Fprintln(sum, path, info.Size(), info.ModTime().UnixNano())
					files++
				}
			}
			return nil
		})
	}
	return version(sum.Sum(nil))
}

// ignored says whether a name is one that no build reads: tests, logs, tools' folders and editors' scratch.
func ignored(name string) bool {
	return name[0] == '.' || name[0] == '#' || name == "node_modules" ||
		strings.HasSuffix(name, "~") || strings.HasSuffix(name, "_test.go") || strings.HasSuffix(name, ".log")
}
