package assetfs

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/sortie-engine/sortie/internal/suggest"
)

// ReadText is Read for a text, which it returns in UTF-8 with "\n" at the end of each line.
func ReadText(fsys fs.FS, name string) ([]byte, error) {
	content, err := Read(fsys, name)
	if err != nil {
		return nil, err
	}
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), content) // it replaces what it cannot read
	if !utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0 {
		return nil, errors.New("is no text, or " + suggest.SaveAsUTF8)
	}
	if len(bytes.TrimSpace(text)) == 0 {
		return nil, errors.New("is empty")
	}
	return []byte(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text))), nil
}

// DecodeJSON is json.Unmarshal, with an error that says where the mistake is.
func DecodeJSON(text []byte, into any) error {
	err := json.Unmarshal(wholeNumbers(text), into)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(text[:max(syntax.Offset-1, 0)], []byte("\n"))
		return Malformed("JSON", text, line, syntax.Error())
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("has a JSON %.40s where none belongs, at %q", wrong.Value, strings.ToLower(wrong.Field))
	}
	return err
}

// wholeNumbers returns JSON with 32 for 32.0, which scripts that make maps and sheets
// often write, and which Go does not take for an integer. Every byte keeps its place.
func wholeNumbers(text []byte) []byte {
	if !bytes.Contains(text, []byte(".0")) {
		return text
	}
	whole, d := bytes.Clone(text), json.NewDecoder(bytes.NewReader(text))
	d.UseNumber()
	for token, err := d.Token(); err == nil; token, err = d.Token() {
		number, _ := token.(json.Number)
		if _, fraction, ok := strings.Cut(string(number), "."); ok && strings.Trim(fraction, "0") == "" {
			copy(whole[int(d.InputOffset())-len(fraction)-1:], strings.Repeat(" ", len(fraction)+1))
		}
	}
	return whole
}

// Malformed is the error for a line that breaks the syntax of a format. If an
// editor has slipped an odd character into the line, it names that as the cause.
func Malformed(format string, text []byte, line int, cause string) error {
	lines := bytes.Split(text, []byte("\n"))
	if advice, odd := suggest.Retype(string(lines[min(line, len(lines))-1])); odd {
		cause = advice
	}
	return fmt.Errorf("is not well-formed %s, in line %d: %s", format, line, cause)
}
