package token

import (
	"bytes"
	"errors"
	"fmt"
	"unicode"
	"unicode/utf8"

	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MinKey is the length in bytes of the shortest key that is safe.
const MinKey = 32

// CheckKey says what is wrong with a key.
func CheckKey(key []byte) error {
	if len(key) < MinKey {
		return fmt.Errorf("the join key has %d bytes and needs %d; make one with: openssl rand -hex 32", len(key), MinKey)
	}
	return nil
}

// ParseKey returns the key in a file: its text in UTF-8, without whatever is
// invisible at either end. A file that is not text loses only a final line break.
func ParseKey(file []byte) ([]byte, error) {
	key, _, err := transform.Bytes(textunicode.BOMOverride(transform.Nop), file)
	if err != nil || bytes.ContainsRune(key, utf8.RuneError) {
		key = bytes.TrimRight(file, "\r\n")
		return key, CheckKey(key)
	}
	key = bytes.TrimFunc(key, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsGraphic(r) })
	if err := CheckKey(key); err != nil {
		return nil, err
	}
	// A back end might or might not count these as part of the key.
	switch first, last := key[0], key[len(key)-1]; {
	case first == last && (first == '"' || first == '\''):
		return nil, errors.New("the join key is in quotation marks; take them out of its file")
	case bytes.ContainsAny(key, "\r\x00"):
		return nil, errors.New("the join key has a carriage return or a zero byte inside it; save it on one line, in UTF-8")
	}
	return key, nil
}
