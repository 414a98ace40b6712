package tuning

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Limits of a file.
const (
	MaxFileSize = 256 << 10
	maxBrackets = 10_000 // bounds the depth to which the parser can recurse
)

// plainSpace evens out line ends, and the no-break spaces of text from a web page.
var plainSpace = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00A0", " ")

// decode returns the file as UTF-8 with plain line ends, however it was saved.
// What is not text becomes U+FFFD, which TOML accepts only in a comment.
func decode(file []byte) ([]byte, error) {
	if len(file) > MaxFileSize {
		return nil, fmt.Errorf("the file is over the limit of %d KiB", MaxFileSize>>10)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(unmarked(file).NewDecoder()), file)
	if err != nil {
		return nil, err
	}
	text = []byte(plainSpace.Replace(string(text)))
	if bytes.Count(text, []byte("["))+bytes.Count(text, []byte("{")) > maxBrackets {
		return nil, fmt.Errorf("the file is over the limit of %d brackets", maxBrackets)
	}
	return slices.Clip(text), nil // the parser finds an error's place by the capacity
}

// unmarked returns the encoding of a file with no byte order mark. Release 1
// read UTF-16 by the zero half of its first character, so such files stay readable.
func unmarked(file []byte) encoding.Encoding {
	switch bytes.IndexByte(file, 0) {
	case 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case 1:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	}
	return unicode.UTF8
}
