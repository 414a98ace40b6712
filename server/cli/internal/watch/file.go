package watch

import (
	"crypto/sha256"
	"io"
	"os"
	"time"
)

// File watches the content of a file, of which up to limit bytes are used.
func File(path string, limit int64) *Watch {
	return newWatch(400*time.Millisecond, func() version {
		if !Rereadable(path) {
			return version{}
		}
		f, err := os.Open(path)
		if err != nil {
			return version{}
		}
		defer f.Close()
		content, _ := io.ReadAll(io.LimitReader(f, limit+1)) // whoever uses the file meets the error too
		return sha256.Sum256(content)
	})
}

// Rereadable is false for a pipe, which gives its content once.
func Rereadable(path string) bool {
	info, err := os.Stat(path)
	return err != nil || info.Mode().IsRegular()
}
