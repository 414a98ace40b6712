//go:build !js

package room

import (
	"strings"
	"unicode"

	"github.com/mtibben/confusables"
	"golang.org/x/text/secure/precis"
	"golang.org/x/text/unicode/norm"
)

// A nameKey is what a reader can tell of a name. Shape needs a key of its own,
// since it goes by the case: "I" looks like "l", and "i" does not.
type nameKey struct{ letters, shape string }

func keyOf(name string) nameKey {
	return nameKey{letters: fold(name), shape: fold(confusables.Skeleton(norm.NFKC.String(name)))}
}

// blank says that nothing of the name shows.
func (k nameKey) blank() bool { return k.letters == "" }

// like says whether one name could be taken for the other.
func (k nameKey) like(other nameKey) bool {
	return k.letters == other.letters || k.shape == other.shape
}

// fold evens out case, width and spacing, and drops the characters that show nothing.
func fold(name string) string {
	allowed := precis.Nickname.Allowed()
	shown := strings.Map(func(r rune) rune {
		switch {
		case r == '\u2800': // the Braille pattern with no dots
			return ' '
		case !allowed.Contains(r):
			return -1
		}
		return r
	}, name)
	key, err := precis.Nickname.CompareKey(shown)
	if err != nil { // blank, or a character that is allowed only in its own script
		key = shown
	}
	if !strings.ContainsFunc(key, func(r rune) bool { return r != ' ' && !unicode.IsMark(r) }) {
		return ""
	}
	return key
}
