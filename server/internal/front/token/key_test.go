package token_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/sortie-engine/sortie/server/internal/front/token"
)

const hexKey = "00112233445566778899aabbccddeeff"

func TestAKeyFileAsPeopleSaveIt(t *testing.T) {
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(hexKey + "\r\n")
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(hexKey + "\n")
	binary := " \xff\x00" + hexKey + "\t"
	for file, want := range map[string]string{
		hexKey: hexKey, hexKey + " \r\n": hexKey, "\ufeff" + hexKey + "\n": hexKey, little: hexKey, big: hexKey,
		"\n\t" + hexKey + "\u00a0\u200b\n\n": hexKey, binary: binary, "a b " + hexKey: "a b " + hexKey,
	} {
		if key, err := token.ParseKey([]byte(file)); string(key) != want || err != nil {
			t.Errorf("%q gives %q, %v", file, key, err)
		}
	}
	for file, want := range map[string]string{
		`"` + hexKey + "\" \r\n": "quotation marks", hexKey + "\r\n" + hexKey: "one line", little[2:]: "UTF-8",
		"\ufeff" + hexKey[1:] + " ": "has 31 bytes", "": "has 0 bytes",
	} {
		if _, err := token.ParseKey([]byte(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", file, err, want)
		}
	}
}

func FuzzKey(f *testing.F) {
	f.Add([]byte("\ufeff" + hexKey + " \r\n"))
	f.Fuzz(func(t *testing.T, file []byte) {
		if key, err := token.ParseKey(file); err == nil && len(key) < token.MinKey {
			t.Errorf("took the short key %q", key)
		}
	})
}
