package export

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"
)

const (
	indexFile    = "index.html"
	folderPrefix = "game-"
)

// exportedIndex finds the folder of an earlier export in its index.html.
var exportedIndex = regexp.MustCompile(`<base href="(` + folderPrefix + `[0-9a-f]+)/">\s*<meta name="site"`)

// A Target is a folder for a site, and the ZIP file beside it.
type Target struct {
	Dir, Zip string
	earlier  string // the folder in Dir of the export that this one replaces, if any
}

// NewTarget checks that writing to a folder would replace nothing but an earlier export.
func NewTarget(dir string) (Target, error) {
	dir = filepath.Clean(dir)
	t := Target{Dir: dir, Zip: dir + ".zip"}
	if base := filepath.Base(dir); base == "." || base == ".." || base == string(filepath.Separator) {
		return t, fmt.Errorf("%q cannot give the ZIP file its name: name a folder, such as site", dir)
	}
	for _, existing := range []struct {
		name string
		read func() ([]byte, error)
	}{
		{t.Zip, t.zippedIndex},
		{filepath.Join(dir, indexFile), func() ([]byte, error) { return os.ReadFile(filepath.Join(dir, indexFile)) }},
	} {
		if _, err := os.Stat(existing.name); errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return t, err
		}
		index, _ := existing.read() // what cannot be read is no export
		found := exportedIndex.FindSubmatch(index)
		if found == nil {
			return t, fmt.Errorf("%s is not from an earlier export, and would be overwritten: move it, or name another folder", existing.name)
		}
		t.earlier = string(found[1])
	}
	return t, nil
}

func (t Target) zippedIndex() ([]byte, error) {
	archive, err := zip.OpenReader(t.Zip)
	if err != nil {
		return nil, err
	}
	defer archive.Close()
	return fs.ReadFile(archive, indexFile)
}

// Write writes the site and its ZIP file, and returns the size of that. Other files in the folder stay.
func (t Target) Write(site Site) (zipSize int, err error) {
	if t.earlier != "" {
		if err := os.RemoveAll(filepath.Join(t.Dir, t.earlier)); err != nil {
			return 0, err
		}
	}
	var zipped bytes.Buffer
	archive := zip.NewWriter(&zipped)
	for _, name := range slices.Sorted(maps.Keys(site)) {
		file := filepath.Join(t.Dir, filepath.FromSlash(name))
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, site[name], 0o644)); err != nil {
			return 0, err
		}
		entry, _ := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Now()}) // to memory
		_, _ = entry.Write(site[name])
	}
	_ = archive.Close()
	return zipped.Len(), os.WriteFile(t.Zip, zipped.Bytes(), 0o644)
}
