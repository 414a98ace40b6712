package assets

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"path"
	"strings"

	"github.com/sortie-engine/sortie/internal/assetfs"
	"github.com/sortie-engine/sortie/server/game/internal/assets/sheet"
)

// A file is what a client gets for a name. For a sheet that is its picture. Each
// error about one goes on a sentence that begins with the name.
type file struct {
	sort    fileSort
	hashed  string
	content []byte
	size    image.Point
	sheet   *sheet.Sheet
}

type fileSort string

const (
	aPicture fileSort = "a picture"
	aSheet   fileSort = "a JSON sheet"
	aSound   fileSort = "a sound"
	aMap     fileSort = "a map"
)

var soundChecks = map[string]func([]byte) error{
	".wav": checkWAV, ".ogg": checkOgg, ".opus": checkOgg, ".mp3": checkMP3, ".m4a": checkM4A, ".flac": checkFLAC,
}

func extensionOf(name string) string { return strings.ToLower(path.Ext(name)) }

func newFile(sort fileSort, content []byte, extension string) *file {
	sum := sha256.Sum256(content)
	return &file{sort: sort, hashed: hex.EncodeToString(sum[:16]) + extension, content: content}
}

func readFile(fsys fs.FS, name string) (*file, error) {
	if extensionOf(name) == ".json" {
		return readSheet(fsys, name)
	}
	return readMedia(fsys, name)
}

func readMedia(fsys fs.FS, name string) (*file, error) {
	content, err := assetfs.Read(fsys, name)
	if err != nil {
		return nil, err
	}
	return check(extensionOf(name), content)
}

// check may mend content.
func check(extension string, content []byte) (f *file, err error) {
	switch extension {
	case ".png", ".jpg", ".jpeg", ".webp", ".gif":
		f = newFile(aPicture, content, extension)
		f.size, err = measure(content)
		return f, err
	case ".aseprite", ".ase":
		return nil, errors.New("is Aseprite's own file: export it as a sprite sheet with JSON data, and name the JSON file")
	}
	if soundChecks[extension] == nil {
		return nil, errors.New("must be a picture (.png, .jpg, .webp, .gif), a sheet (.json) or a sound (.wav, .mp3, .m4a, .flac, .ogg, .opus)")
	}
	if err := soundChecks[extension](content); err != nil {
		return nil, fmt.Errorf("is damaged: %w", err)
	}
	return newFile(aSound, content, extension), nil
}

func readSheet(fsys fs.FS, name string) (*file, error) {
	text, err := assetfs.ReadText(fsys, name)
	if err != nil {
		return nil, err
	}
	s, err := sheet.Parse(text)
	if err != nil {
		return nil, err
	}
	picture := assetfs.Beside(name, s.Image)
	if s.Image == "" {
		picture = strings.TrimSuffix(name, path.Ext(name)) + ".png"
	} else if assetfs.Absolute(s.Image) { // Aseprite may write where on the artist's disk it saved both files
		picture = assetfs.Beside(name, assetfs.Base(s.Image))
	}
	f, err := readMedia(fsys, picture)
	if err != nil && assetfs.Absolute(s.Image) {
		return nil, fmt.Errorf("uses %.200q, which is outside the game's assets, and %.200q beside it %w", s.Image, picture, err)
	}
	if err == nil {
		err = f.covers(s.Extent())
	}
	if err != nil {
		return nil, fmt.Errorf("uses %.200q, which %w", picture, err)
	}
	f.sort, f.sheet = aSheet, s
	return f, nil
}

// covers returns an error unless the file is a picture of at least a size.
func (f *file) covers(size image.Point) error {
	if f.sort != aPicture {
		return fmt.Errorf("is %s, and must be a picture", f.sort)
	}
	if measures && (f.size.X < size.X || f.size.Y < size.Y) {
		return fmt.Errorf("is %d × %d px, and %d × %d are needed: one of the two files is out of date", f.size.X, f.size.Y, size.X, size.Y)
	}
	return nil
}
