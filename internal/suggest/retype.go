package suggest

import (
	"fmt"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// SaveAsUTF8 is the advice for a file whose bytes make no text.
const SaveAsUTF8 = "the file's encoding is not known, or changes on the way: save it as UTF-8"

// Retype says what to do about the first character of a text that an editor has
// slipped in, and that a reader would take for a plain one or not see at all.
// It returns false if there is none.
func Retype(text string) (advice string, ok bool) {
	for _, r := range text {
		plain := norm.NFKC.String(string(r))
		switch {
		case r == 0:
			return SaveAsUTF8, true
		case r < utf8.RuneSelf && (unicode.IsPrint(r) || unicode.IsSpace(r)):
			continue
		case unicode.In(r, unicode.Cc, unicode.Cf):
			return fmt.Sprintf("delete the invisible character %U", r), true
		case unicode.IsSpace(r):
			return fmt.Sprintf("write a plain space in place of %U", r), true
		case unicode.Is(unicode.Quotation_Mark, r):
			plain = `"`
		case unicode.Is(unicode.Dash, r):
			plain = "-"
		}
		if len(plain) == 1 {
			return fmt.Sprintf("write a plain %s in place of %c", plain, r), true
		}
	}
	return "", false
}
