package cli

import (
	"crypto/sha256"
	"os"
	"time"
)

const (
	lookEvery = 400 * time.Millisecond
	// settle is how long a file must rest before it is used, since an editor saves in steps.
	settle = 100 * time.Millisecond
)

// A fileWatch tells when a small file has new content. It reads the file by its
// path each time, which no notification can stand in for: a deployment may
// replace the file, a link to it, or any folder on the way, on any file system.
type fileWatch struct {
	path       string
	limit      int64
	used, seen fileVersion
}

// A fileVersion is a digest of the content, or zero if there is none to read.
type fileVersion [sha256.Size]byte

// watchFile starts from the file as it is now.
func watchFile(path string, limit int64) *fileWatch {
	w := &fileWatch{path: path, limit: limit}
	w.used = w.version()
	w.seen = w.used
	return w
}

// look says whether the file has changed and come to rest, and when to look again.
func (w *fileWatch) look() (changed bool, again time.Duration) {
	before := w.seen
	w.seen = w.version()
	if w.seen != before {
		return false, settle
	}
	changed, w.used = w.seen != w.used, w.seen
	return changed, lookEvery
}

func (w *fileWatch) version() fileVersion {
	if !rereadable(w.path) {
		return fileVersion{}
	}
	content, err := readFile(w.path, w.limit)
	if err != nil {
		return fileVersion{}
	}
	return sha256.Sum256(content)
}

// rereadable is false for a pipe, which gives its content once.
func rereadable(path string) bool {
	info, err := os.Stat(path)
	return err != nil || info.Mode().IsRegular()
}
