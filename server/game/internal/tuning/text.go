package tuning

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"unicode/utf16"
	"unicode/utf8"
)

// Limits of a file.
const (
	MaxFileSize = 256 << 10
	maxBrackets = 10_000 // bounds the depth to which the parser can recurse
)

// decode returns the file as UTF-8 with plain line ends, however it was saved.
func decode(file []byte) ([]byte, error) {
	if len(file) > MaxFileSize {
		return nil, fmt.Errorf("the file is over the limit of %d KiB", MaxFileSize>>10)
	}
	if order := utf16Order(file); order != nil {
		if len(file)%2 != 0 {
			return nil, errors.New("the file looks like UTF-16 but is cut short: save it as UTF-8")
		}
		codes := make([]uint16, len(file)/2)
		for i := range codes {
			codes[i] = order.Uint16(file[2*i:])
		}
		file = []byte(string(utf16.Decode(codes)))
	}
	file = bytes.TrimPrefix(file, []byte("\uFEFF"))
	file = bytes.ReplaceAll(file, []byte("\r\n"), []byte("\n"))
	file = bytes.ReplaceAll(file, []byte("\r"), []byte("\n"))
	file = bytes.ReplaceAll(file, []byte("\u00A0"), []byte(" ")) // as pasted from a web page
	for i := 0; i < len(file); {
		r, size := utf8.DecodeRune(file[i:])
		if r == 0 || r == utf8.RuneError && size == 1 {
			return nil, fmt.Errorf("line %d: this is not UTF-8 or UTF-16 text: save the file as UTF-8", lineAt(file, i))
		}
		i += size
	}
	if bytes.Count(file, []byte("["))+bytes.Count(file, []byte("{")) > maxBrackets {
		return nil, fmt.Errorf("the file is over the limit of %d brackets", maxBrackets)
	}
	return file, nil
}

// utf16Order recognises UTF-16 by its byte order mark, or by the zero half of
// its first character. It returns nil for anything else.
func utf16Order(file []byte) binary.ByteOrder {
	switch {
	case len(file) < 2:
		return nil
	case file[0] == 0xFF && file[1] == 0xFE, file[1] == 0:
		return binary.LittleEndian
	case file[0] == 0xFE && file[1] == 0xFF, file[0] == 0:
		return binary.BigEndian
	}
	return nil
}

func lineAt(text []byte, offset int) int { return 1 + bytes.Count(text[:offset], []byte("\n")) }
