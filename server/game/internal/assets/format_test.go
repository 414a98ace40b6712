package assets

import (
	"bytes"
	"image"
	"image/png"
	"strings"
	"testing"
)

func samples() map[string][]byte {
	var picture bytes.Buffer
	_ = png.Encode(&picture, image.NewGray(image.Rect(0, 0, 3, 2)))
	page := func(flags string) string { return "OggS\x00" + flags + strings.Repeat("\x00", 20) + "\x02\x01\x02abc" }
	return map[string][]byte{
		".png": picture.Bytes(),
		".ogg": []byte(page("\x02") + page("\x04")),
		// As editors save it: with a note of odd length before the samples.
		".wav": []byte("RIFF\x32\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x40\x1f\x00\x00\x40\x1f\x00\x00\x01\x00\x08\x00" +
			"LIST\x03\x00\x00\x00abc\x00data\x02\x00\x00\x00\x00\xff"),
	}
}

func TestAFileIsRefusedWhereverItIsCut(t *testing.T) {
	for extension, content := range samples() {
		for n := range len(content) + 1 {
			if _, err := check(extension, content[:n]); (err == nil) != (n == len(content)) {
				t.Errorf("%d of %d bytes of a %s: the error is %v", n, len(content), extension, err)
			}
		}
	}
}

func FuzzCheck(f *testing.F) {
	for extension, content := range samples() {
		f.Add(extension, content)
	}
	f.Fuzz(func(t *testing.T, extension string, content []byte) {
		size, err := check(extension, content)
		if err == nil && (extension == ".png") != (size.X > 0 && size.Y > 0) {
			t.Errorf("a %s has the size %v", extension, size)
		}
	})
}
