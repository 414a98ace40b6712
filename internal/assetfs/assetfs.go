// Package assetfs finds and reads the files in a game's assets, by names as
// programs on any system write them. Each of its errors goes on a sentence that
// begins with the file's name.
package assetfs

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/sortie-engine/sortie/internal/limit"
	"github.com/sortie-engine/sortie/internal/suggest"
)

var errOutside = errors.New("is outside the game's assets: move it in among them, and name it by a relative path")

// Beside returns the name of the file that another file refers to.
func Beside(file, reference string) string {
	if reference = slashed(reference); Absolute(reference) {
		return reference
	}
	return path.Join(path.Dir(slashed(file)), reference)
}

// Base returns a name without its folders.
func Base(name string) string { return path.Base(slashed(name)) }

func slashed(name string) string { return strings.ReplaceAll(name, `\`, "/") }

// Absolute reports whether a name starts at a root, a Windows drive or the scheme of a URL.
func Absolute(name string) bool {
	first, _, rooted := strings.Cut(slashed(name), "/")
	return rooted && (first == "" || strings.HasSuffix(first, ":"))
}

// SameName reports whether two names are the same to macOS or Windows, which
// ignore case, and of which one may store an accent apart from its letter.
func SameName(a, b string) bool { return strings.EqualFold(norm.NFC.String(a), norm.NFC.String(b)) }

// Read returns a file's content. A name that is not there as written finds the
// one file that has the SameName.
func Read(fsys fs.FS, name string) ([]byte, error) {
	if fsys == nil {
		return nil, errors.New("is missing: the game has no Assets")
	}
	name, err := find(fsys, slashed(name))
	if err != nil {
		return nil, err
	}
	f, err := fsys.Open(name)
	if err != nil {
		return nil, fmt.Errorf("cannot be read: %w", err)
	}
	defer f.Close()
	content, err := io.ReadAll(io.LimitReader(f, limit.AssetSize+1))
	if err != nil {
		return nil, fmt.Errorf("cannot be read: %w", err)
	}
	if len(content) > limit.AssetSize {
		return nil, fmt.Errorf("is larger than the limit of %d MiB", limit.AssetSize>>20)
	}
	return content, nil
}

// find returns a name as fsys spells it.
func find(fsys fs.FS, name string) (string, error) {
	parts := strings.Split(path.Clean(name), "/")
	if Absolute(name) || parts[0] == ".." {
		return "", errOutside
	}
	found := "."
	for _, part := range parts {
		if _, err := fs.Stat(fsys, path.Join(found, part)); err != nil {
			alike, _ := fs.ReadDir(fsys, found) // what cannot be listed has none
			alike = slices.DeleteFunc(alike, func(e fs.DirEntry) bool { return !SameName(e.Name(), part) })
			if len(alike) == 0 {
				return "", fmt.Errorf("is missing%s", hint(fsys, name))
			}
			if len(alike) > 1 {
				return "", fmt.Errorf("could be %+q or %+q: rename one", alike[0].Name(), alike[1].Name())
			}
			part = alike[0].Name()
		}
		found = path.Join(found, part)
	}
	return found, nil
}

// hint suggests the file that was meant: the same in another folder, or one spelt alike.
func hint(fsys fs.FS, name string) string {
	var all []string
	_ = fs.WalkDir(fsys, ".", func(p string, d fs.DirEntry, err error) error {
		if err != nil || len(all) > 4*limit.Assets {
			return fs.SkipAll
		}
		if !d.IsDir() {
			all = append(all, p)
		}
		return nil
	})
	near, ok := suggest.Nearest(name, all)
	for _, p := range all {
		if SameName(path.Base(p), path.Base(name)) {
			near, ok = p, true
		}
	}
	if !ok {
		return ""
	}
	return fmt.Sprintf(": did you mean %q?", near)
}
