package archive

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// diskBlock is what a file's size is rounded up to, so that small ones count for what they take.
const diskBlock = 4096

// A name is made of a time and of chance, and of nothing that a client sends.
// A file with any other name is not the archive's to count or delete.
func ownName(name string) bool {
	own, _ := filepath.Match(strings.Repeat("[0-9]", 8)+"-"+strings.Repeat("[0-9]", 6)+"-"+strings.Repeat("[A-Z2-7]", 8)+".replay", name) // a valid pattern
	return own
}

// A folder keeps its replays within a limit by deleting the oldest.
type folder struct {
	dir   string
	limit int64
	open  func(path string) (io.WriteCloser, error)

	prepared bool
	used     int64
	closed   []entry // oldest first
}

type entry struct {
	path string
	size int64
}

func (e entry) onDisk() int64 { return (e.size + diskBlock - 1) / diskBlock * diskBlock }

// prepare makes the folder if it is missing, and counts what earlier runs left in it.
func (f *folder) prepare() error {
	if f.dir == "" {
		return errors.New("the server has no data folder")
	}
	if err := os.MkdirAll(f.dir, 0o700); err != nil || f.prepared {
		return err
	}
	files, err := os.ReadDir(f.dir)
	if err != nil {
		return err
	}
	for _, file := range files {
		if info, err := file.Info(); err == nil && info.Mode().IsRegular() && ownName(file.Name()) {
			e := entry{filepath.Join(f.dir, file.Name()), info.Size()}
			f.used += e.onDisk()
			f.finished(e)
		}
	}
	f.prepared = true
	return nil
}

// check says why no replay could be written.
func (f *folder) check() error {
	if err := f.prepare(); err != nil {
		return err
	}
	file, err := os.CreateTemp(f.dir, "check-*")
	if err != nil {
		return err
	}
	_ = file.Close()
	return os.Remove(file.Name())
}

// NewID returns a Match's ID.
func NewID() string { return rand.Text()[:8] }

// MatchID returns what tells a match from every other: when it started, and its ID.
func MatchID(started time.Time, id string) string {
	return started.UTC().Format("20060102-150405-") + id
}

// create opens a file, in the place of any that an earlier process began for the same match.
func (f *folder) create(at time.Time, id string) (path string, out io.WriteCloser, err error) {
	name := MatchID(at, id) + ".replay"
	if !ownName(name) {
		return "", nil, fmt.Errorf("%.100q is no name for a replay", name)
	}
	if err := f.prepare(); err != nil {
		return "", nil, err
	}
	path = filepath.Join(f.dir, name)
	if i := slices.IndexFunc(f.closed, func(e entry) bool { return e.path == path }); i >= 0 {
		if err := f.remove(f.closed[i]); err != nil {
			return "", nil, err
		}
		f.closed = slices.Delete(f.closed, i, i+1)
	}
	_ = os.Remove(path) // that of a process which shares the folder; as a rule there is none
	out, err = f.open(path)
	return path, out, err
}

func createFile(path string) (io.WriteCloser, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return nil, err
	}
	return file, nil
}

// grow makes room for n more bytes in an open file.
func (f *folder) grow(e *entry, n int) error {
	grown := entry{e.path, e.size + int64(n)}
	more := grown.onDisk() - e.onDisk()
	for f.used+more > f.limit {
		if len(f.closed) == 0 || grown.onDisk() > f.limit {
			return fmt.Errorf("running matches fill the %d bytes that replays may take", f.limit)
		}
		oldest := f.closed[0]
		f.closed = f.closed[1:]
		if err := f.remove(oldest); err != nil { // it then takes its room for good
			return err
		}
	}
	*e, f.used = grown, f.used+more
	return nil
}

// finished lets a file be deleted in its turn.
func (f *folder) finished(e entry) { f.closed = append(f.closed, e) }

func (f *folder) remove(e entry) error {
	if err := os.Remove(e.path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	f.used -= e.onDisk()
	return nil
}
