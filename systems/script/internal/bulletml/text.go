package bulletml

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/sortie-engine/sortie/internal/charset"
	"github.com/sortie-engine/sortie/internal/suggest"
)

// plainLines evens out line ends, since the decoder counts only "\n".
var plainLines = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// newDecoder returns a decoder of the file, and the text that it reads. A byte
// order mark overrules the declared encoding, which editors leave as it was.
func newDecoder(file []byte) (d *xml.Decoder, text string) {
	unmarked, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), file) // it replaces what it cannot read
	marked := !bytes.Equal(unmarked, file)
	text = plainLines.Replace(string(unmarked))
	d = xml.NewDecoder(strings.NewReader(text))
	d.CharsetReader = func(name string, rest io.Reader) (io.Reader, error) {
		if marked || strings.HasPrefix(strings.ToLower(name), "utf-16") { // which, unmarked, could not have been read this far
			return rest, nil
		}
		decoded, err := charset.Reader(name, rest)
		if err != nil {
			return nil, &mistake{1, fmt.Sprintf("the encoding %.40q is not known: declare one such as UTF-8, Shift_JIS or windows-1252", name)}
		}
		return decoded, nil
	}
	return d, text
}

// notXML explains an error of the decoder, which was at a line of the text.
func notXML(err error, line int, text string) error {
	if m, ok := errors.AsType[*mistake](err); ok {
		return m
	}
	if errors.Is(err, io.EOF) {
		return &mistake{line, "a file holds one <bulletml> element"}
	}
	syntax, ok := errors.AsType[*xml.SyntaxError](err)
	if !ok {
		return &mistake{line, err.Error()}
	}
	lines := strings.Split(text, "\n")
	code, _, _ := strings.Cut(lines[min(syntax.Line, len(lines))-1], "<!--")
	why, odd := suggest.Retype(code)
	switch {
	case syntax.Msg == "invalid UTF-8":
		why = `save the file as UTF-8, or declare its encoding, as in <?xml version="1.0" encoding="Shift_JIS"?>`
	case !odd || !utf8.ValidString(code):
		why = syntax.Msg
	}
	return &mistake{syntax.Line, "this is not well-formed XML: " + why}
}
