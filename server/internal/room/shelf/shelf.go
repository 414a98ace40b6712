// Package shelf keeps packed rooms in a folder, from one process to the next.
package shelf

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const (
	suffix      = ".room"
	asideSuffix = ".aside"
	// asideFor is how long a file that could not be used is kept to be looked at.
	asideFor = 7 * 24 * time.Hour
)

// A Shelf is a folder that only its owner may read.
type Shelf string

// Put stores a room under its code, which is safe as a file's name. The file is
// there whole or not at all, and after an error it is not.
func (s Shelf) Put(code string, parcel []byte) error {
	if err := os.MkdirAll(string(s), 0o700); err != nil {
		return err
	}
	f, err := os.CreateTemp(string(s), "writing-*"+asideSuffix)
	if err != nil {
		return err
	}
	_, err = f.Write(parcel)
	err = errors.Join(err, f.Close())
	if err == nil {
		err = os.Rename(f.Name(), filepath.Join(string(s), "room-"+code+suffix))
	}
	if err != nil {
		_ = os.Remove(f.Name()) // or else it goes with what was set aside
	}
	return err
}

// TakeAll gives each stored room to start, and reports those that it sets aside
// because start or the disk fails. A file is moved before it is read, so that
// no room starts twice, and one that ends the process does so only once.
func (s Shelf) TakeAll(maxSize int64, start func(parcel []byte) error, report func(file string, err error)) {
	entries, err := os.ReadDir(string(s))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		report(string(s), err)
	}
	for _, entry := range entries {
		file := filepath.Join(string(s), entry.Name())
		info, err := entry.Info()
		switch {
		case err != nil:
		case strings.HasSuffix(file, asideSuffix) && time.Since(info.ModTime()) > asideFor:
			_ = os.Remove(file) // or else at a later start
		case strings.HasSuffix(file, suffix):
			aside := strings.TrimSuffix(file, suffix) + asideSuffix
			if err := take(file, aside, info, maxSize, start); err != nil {
				report(aside, err)
			}
		}
	}
}

func take(file, aside string, info fs.FileInfo, maxSize int64, start func([]byte) error) error {
	if err := os.Rename(file, aside); err != nil {
		return err
	}
	if !info.Mode().IsRegular() || info.Size() > maxSize {
		return fmt.Errorf("it is not a file of at most %d bytes", maxSize)
	}
	parcel, err := os.ReadFile(aside)
	if err == nil {
		err = start(parcel)
	}
	if err == nil {
		_ = os.Remove(aside) // under that name it is harmless
	}
	return err
}
