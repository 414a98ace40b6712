// Package assets reads and checks the pictures and sounds that a catalogue
// names, and keeps them under their content's hash.
package assets

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/sortie-engine/sortie/internal/limit"
	"github.com/sortie-engine/sortie/internal/suggest"
	"github.com/sortie-engine/sortie/net/wire"
)

// A Store is a game's files. It never changes, and a nil one is empty.
type Store struct {
	list     []wire.Asset
	byName   map[string]*file
	byHashed map[string]*file
}

type file struct {
	hashed  string
	content []byte
	size    image.Point // zero for a sound
}

// Load reads every file that c names from fsys, and checks it against its uses.
// What an earlier store of the same fsys has is not read again.
func Load(fsys fs.FS, c *wire.Catalogue, earlier *Store) (*Store, error) {
	names := c.Files()
	if len(names) > limit.Assets {
		return nil, fmt.Errorf("it has %d assets, and the limit is %d", len(names), limit.Assets)
	}
	s := &Store{byName: map[string]*file{}, byHashed: map[string]*file{}}
	total := 0
	for _, name := range names {
		f, err := earlier.orRead(fsys, name)
		if err != nil {
			return nil, fmt.Errorf("the asset %q %w", name, err)
		}
		total += len(f.content)
		if total > limit.AssetsSize {
			return nil, fmt.Errorf("with %q its assets pass the limit of %d MiB in all", name, limit.AssetsSize>>20)
		}
		s.byName[name], s.byHashed[f.hashed] = f, f
		s.list = append(s.list, wire.Asset{Name: name, Hashed: f.hashed})
	}
	return s, s.checkUses(c)
}

// List returns the assets by name.
func (s *Store) List() []wire.Asset {
	if s == nil {
		return nil
	}
	return s.list
}

// Content returns the file with a Hashed name.
func (s *Store) Content(hashed string) ([]byte, bool) {
	if s == nil || s.byHashed[hashed] == nil {
		return nil, false
	}
	return s.byHashed[hashed].content, true
}

// orRead's error goes on a sentence that begins with the file's name.
func (s *Store) orRead(fsys fs.FS, name string) (*file, error) {
	if s != nil && s.byName[name] != nil {
		return s.byName[name], nil
	}
	content, err := read(fsys, name)
	if err != nil {
		return nil, err
	}
	extension := strings.ToLower(path.Ext(name))
	size, err := check(extension, content)
	if err != nil {
		return nil, err
	}
	sum := sha256.Sum256(content)
	return &file{hex.EncodeToString(sum[:16]) + extension, content, size}, nil
}

func read(fsys fs.FS, name string) ([]byte, error) {
	if fsys == nil {
		return nil, errors.New("is missing: the game has no Assets")
	}
	f, err := fsys.Open(name)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrInvalid) {
		return nil, fmt.Errorf("is missing%s", hint(fsys, name))
	}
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
		if strings.EqualFold(path.Base(p), path.Base(name)) {
			near, ok = p, true
		}
	}
	if !ok {
		return ""
	}
	return fmt.Sprintf(": did you mean %q?", near)
}
