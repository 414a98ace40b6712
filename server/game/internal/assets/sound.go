package assets

// Of a sound only the container is checked, which finds a file that is of another
// format and, where that has lengths, one that is cut short. Browsers decode it.

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
)

var errCut = errors.New("it is cut short")

// checkWAV walks the chunks, each an id and a length, as far as the samples. It
// fills in the lengths of a file that was written to a pipe, in which they are
// zero or huge, since not every browser plays that.
func checkWAV(file []byte) error {
	if len(file) < 12 || string(file[:4]) != "RIFF" || string(file[8:12]) != "WAVE" {
		return errors.New("it is no WAV file")
	}
	const huge = 0x7FFF0000
	block := 0 // bytes in a sample of every channel
	for b := file[12:]; len(b) >= 8; {
		id, length, body := string(b[:4]), int64(binary.LittleEndian.Uint32(b[4:])), b[8:]
		if id == "data" && block > 0 && (length == 0 || length >= huge) {
			length = int64(len(body) / block * block)
			binary.LittleEndian.PutUint32(b[4:], uint32(length))
			binary.LittleEndian.PutUint32(file[4:], uint32(len(file)-8))
		}
		switch {
		case length > int64(len(body)):
			return errCut
		case id == "fmt " && length >= 16:
			const integers, floats, extensible = 1, 3, 0xFFFE
			if f := binary.LittleEndian.Uint16(body); f != integers && f != floats && f != extensible {
				return errors.New("it is compressed, which browsers do not play: save it as PCM")
			}
			block = int(binary.LittleEndian.Uint16(body[12:]))
		case id == "data" && (block == 0 || length == 0):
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

// checkMP3 wants a tag, or the first frame's eleven set bits after any padding.
func checkMP3(b []byte) error {
	if frame := bytes.TrimLeft(b, "\x00"); tagged(b) || len(frame) > 4 && frame[0] == 0xFF && frame[1] >= 0xE0 {
		return nil
	}
	return errors.New("it is no MP3 file")
}

func checkFLAC(b []byte) error {
	if tagged(b) || bytes.HasPrefix(b, []byte("fLaC")) {
		return nil
	}
	return errors.New("it is no FLAC file")
}

func tagged(b []byte) bool { return bytes.HasPrefix(b, []byte("ID3")) }

// checkM4A walks the boxes, each a length and a type, until it has seen the index and the samples.
func checkM4A(b []byte) error {
	if len(b) < 8 || string(b[4:8]) != "ftyp" {
		return errors.New("it is no M4A file")
	}
	for wanted := []string{"moov", "mdat"}; len(b) >= 8; {
		length := uint64(binary.BigEndian.Uint32(b))
		if length == 0 { // it is the last
			length = uint64(len(b))
		} else if length == 1 && len(b) >= 16 { // a longer number follows
			length = binary.BigEndian.Uint64(b[8:])
		}
		if length < 8 || length > uint64(len(b)) {
			break
		}
		if wanted = slices.DeleteFunc(wanted, func(box string) bool { return box == string(b[4:8]) }); len(wanted) == 0 {
			return nil
		}
		b = b[length:]
	}
	return errCut
}
