package certs

import (
	"cmp"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

const resetKeyFile = "reset.key"

// ResetKey returns the key of QUIC's stateless resets for the server at an
// address. It is kept in dir, unless that is empty. The address is mixed in,
// because one server could otherwise be made to reset another's connections.
func ResetKey(dir, address string) (*[32]byte, error) {
	var key []byte
	err := fs.ErrNotExist
	if dir != "" {
		key, err = os.ReadFile(filepath.Join(dir, resetKeyFile))
	}
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(key) != 32 {
		key = make([]byte, 32)
		_, _ = rand.Read(key) // never fails
		err = save(dir, resetKeyFile, key)
	} else if err != nil {
		err = folderError(dir, err)
	}
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(address))
	return (*[32]byte)(mac.Sum(nil)), err
}

// save writes a file that only its owner can read, whole or not at all.
func save(dir, name string, content []byte) error {
	if dir == "" {
		return nil
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return folderError(dir, err)
	}
	f, err := os.CreateTemp(dir, name+".*")
	if err != nil {
		return folderError(dir, err)
	}
	defer os.Remove(f.Name())
	_, err = f.Write(content)
	err = cmp.Or(err, f.Sync(), f.Close())
	if err == nil {
		err = os.Rename(f.Name(), filepath.Join(dir, name))
	}
	if err != nil {
		return folderError(dir, err)
	}
	return nil
}

func folderError(dir string, err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		err = e.Err
	}
	return fmt.Errorf("cannot use the data folder %s: %w; make it writable, or name another with --data", dir, err)
}
