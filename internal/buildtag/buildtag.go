// Package buildtag keeps large decoders out of an exported game that does not use
// them. A program for a browser has each only with its build tag, and the native
// program notes which of them reading the game's files has needed.
package buildtag

import (
	"errors"
	"sync/atomic"
)

// A Tag stands for a decoder.
type Tag struct {
	name string
	used atomic.Bool
}

// The tags: for text in encodings other than UTF-8, for Tiled's maps, and for
// those of them that Zstandard has compressed.
var (
	Charsets = &Tag{name: "charsets"}
	Tiled    = &Tag{name: "tiled"}
	Zstd     = &Tag{name: "zstd"}
)

// Use notes that the decoder is needed.
func (t *Tag) Use() { t.used.Store(true) }

// Missing returns the error of a program that lacks the decoder.
func (t *Tag) Missing() error { return errors.New("this program was built without the tag " + t.name) }

// Used returns the tags of the decoders that this program has needed.
func Used() (names []string) {
	for _, t := range []*Tag{Charsets, Tiled, Zstd} {
		if t.used.Load() {
			names = append(names, t.name)
		}
	}
	return names
}
