package assets

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/png"

	"github.com/sortie-engine/sortie/internal/limit"
)

var errCut = errors.New("it is cut short")

// check returns a picture's size, or zero for a sound. A picture is decoded
// whole. Of a sound only the container is checked, which finds a file that is
// cut short or of another format.
func check(extension string, content []byte) (size image.Point, err error) {
	switch extension {
	case ".png":
		return checkPNG(content)
	case ".wav":
		err = checkWAV(content)
	case ".ogg", ".opus":
		err = checkOgg(content)
	default:
		return size, errors.New("must be a .png picture, or a .wav, .ogg or .opus sound")
	}
	if err != nil {
		return size, fmt.Errorf("is damaged: %w", err)
	}
	return size, nil
}

func checkPNG(content []byte) (image.Point, error) {
	c, err := png.DecodeConfig(bytes.NewReader(content))
	if max(c.Width, c.Height) > limit.ImageSide {
		return image.Point{}, fmt.Errorf("is %d × %d px, and the limit is %d each way", c.Width, c.Height, limit.ImageSide)
	}
	if err == nil {
		_, err = png.Decode(bytes.NewReader(content))
	}
	if err != nil {
		return image.Point{}, fmt.Errorf("is damaged: %w", err)
	}
	return image.Pt(c.Width, c.Height), nil
}

// checkWAV walks the chunks, each an id and a length, as far as the samples.
func checkWAV(b []byte) error {
	if len(b) < 12 || string(b[:4]) != "RIFF" || string(b[8:12]) != "WAVE" {
		return errors.New("it is no WAV file")
	}
	described := false
	for b = b[12:]; len(b) >= 8; {
		id, length, body := string(b[:4]), int64(binary.LittleEndian.Uint32(b[4:])), b[8:]
		switch {
		case length > int64(len(body)):
			return errCut
		case id == "fmt " && length >= 16:
			const integers, floats, extensible = 1, 3, 0xFFFE
			if f := binary.LittleEndian.Uint16(body); f != integers && f != floats && f != extensible {
				return errors.New("it is compressed, which browsers do not play: save it as PCM")
			}
			described = true
		case id == "data" && (!described || length == 0):
			return errors.New("it has no format, or no samples")
		case id == "data":
			return nil
		}
		b = body[min(length+length%2, int64(len(body))):]
	}
	return errCut
}

// checkOgg walks the pages, each a header and a table of lengths, as far as the last.
func checkOgg(b []byte) error {
	const header, lastPage = 27, 4
	for len(b) >= header {
		if string(b[:4]) != "OggS" {
			return errors.New("it is no Ogg file")
		}
		table := header + int(b[header-1])
		end := table
		for _, length := range b[header:min(table, len(b))] {
			end += int(length)
		}
		if end > len(b) {
			break
		}
		if b[5]&lastPage != 0 {
			return nil
		}
		b = b[end:]
	}
	return errCut
}
