// Package assets reads and checks the pictures, sheets and sounds that a
// catalogue names, and keeps them under their content's hash.
package assets

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/sortie-engine/sortie/internal/assetfs"
	"github.com/sortie-engine/sortie/internal/limit"
	"github.com/sortie-engine/sortie/net/wire"
)

// A Store is a game's files. It never changes, and a nil one is empty.
type Store struct {
	list     []wire.Asset
	byName   map[string]*file
	byHashed map[string]*file
	size     int
}

// Load reads from fsys every file that c names or that a made one shows, and
// checks it against its uses. What an earlier store of the same fsys has is not read again.
func Load(fsys fs.FS, c *wire.Catalogue, made []*assetfs.Made, earlier *Store) (*Store, error) {
	s := &Store{byName: map[string]*file{}, byHashed: map[string]*file{}}
	load := func(name string) (f *file, err error) {
		if f = s.byName[name]; f == nil && earlier != nil {
			f = earlier.byName[name]
		}
		if f == nil {
			f, err = readFile(fsys, name)
		}
		if err != nil {
			return nil, err
		}
		return f, s.add(name, f)
	}
	for _, name := range c.Files() {
		if _, err := load(name); err != nil {
			return nil, fmt.Errorf("the asset %q %w", name, err)
		}
	}
	for _, m := range made {
		for _, name := range slices.Sorted(maps.Keys(m.Pictures)) {
			f, err := load(name)
			if err == nil {
				err = f.covers(m.Pictures[name])
			}
			if err != nil {
				return nil, fmt.Errorf("the asset %q uses %q, which %w", m.Name, name, err)
			}
		}
		if err := s.add(m.Name, newFile(aMap, m.Content, ".map")); err != nil {
			return nil, fmt.Errorf("the asset %q %w", m.Name, err)
		}
	}
	return s, s.use(c)
}

func (s *Store) add(name string, f *file) error {
	if s.byName[name] != nil {
		return nil
	}
	if s.byHashed[f.hashed] == nil {
		s.size += len(f.content)
	}
	if len(s.list) == limit.Assets || s.size > limit.AssetsSize {
		return fmt.Errorf("passes the limit of %d assets, and of %d MiB in all", limit.Assets, limit.AssetsSize>>20)
	}
	s.byName[name], s.byHashed[f.hashed] = f, f
	s.list = append(s.list, wire.Asset{Name: name, Hashed: f.hashed})
	return nil
}

// List returns the assets.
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
