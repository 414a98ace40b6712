package assets

import (
	"bytes"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"strings"
	"testing"
)

func samples() map[string][]byte {
	var picture, photo bytes.Buffer
	_ = png.Encode(&picture, image.NewGray(image.Rect(0, 0, 3, 2)))
	_ = jpeg.Encode(&photo, image.NewGray(image.Rect(0, 0, 3, 2)), nil)
	page := func(flags string) string { return "OggS\x00" + flags + strings.Repeat("\x00", 20) + "\x02\x01\x02abc" }
	return map[string][]byte{
		".png": picture.Bytes(),
		".jpg": photo.Bytes(),
		// Animated, of which only the size is read.
		".webp": []byte("RIFF\x1e\x00\x00\x00WEBPVP8X\x0a\x00\x00\x00\x02\x00\x00\x00\x02\x00\x00\x01\x00\x00ANIM\x00\x00\x00\x00"),
		".m4a":  []byte("\x00\x00\x00\x0cftypM4A \x00\x00\x00\x01mdat\x00\x00\x00\x00\x00\x00\x00\x11a\x00\x00\x00\x09moovb"),
		".ogg":  []byte(page("\x02") + page("\x04")),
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

func TestOtherFormats(t *testing.T) {
	var drawing bytes.Buffer
	_ = gif.Encode(&drawing, image.NewGray(image.Rect(0, 0, 3, 2)), nil)
	for _, c := range [][2]string{
		{".gif", drawing.String()}, {".png", drawing.String()}, {".mp3", "ID3\x04"}, {".mp3", "\xff\xfb\x90\x00\x00"}, {".flac", "fLaC\x00"},
	} {
		if _, err := check(c[0], []byte(c[1])); err != nil {
			t.Errorf("a %s: %v", c[0], err)
		}
		if _, err := check(c[0], []byte("<html>Not found")); err == nil {
			t.Errorf("a web page passes for a %s", c[0])
		}
	}
}

func TestAWAVFromAPipeGetsItsLengths(t *testing.T) {
	whole := samples()[".wav"]
	for _, unknown := range []string{"\xff\xff\xff\xff", "\x00\xf0\xff\x7f", "\x00\x00\x00\x00"} {
		piped := bytes.Clone(whole)
		copy(piped[4:], unknown)
		copy(piped[len(piped)-6:], unknown)
		if f, err := check(".wav", piped); err != nil || !bytes.Equal(f.content, whole) {
			t.Errorf("with the length %x: %v, %q", unknown, err, piped)
		}
	}
}

func FuzzCheck(f *testing.F) {
	for extension, content := range samples() {
		f.Add(extension, content)
	}
	f.Fuzz(func(t *testing.T, extension string, content []byte) {
		got, err := check(extension, bytes.Clone(content))
		if err == nil && (got.sort == aPicture) != (got.size.X > 0 && got.size.Y > 0) {
			t.Errorf("a %s has the size %v", extension, got.size)
		}
	})
}
