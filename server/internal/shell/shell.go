// Package shell writes the words of commands that people are told to run.
package shell

import (
	"path/filepath"
	"strings"
	"unicode"
)

// Word quotes a text, if a shell would not take it as it is.
func Word(text string) string {
	special := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != filepath.Separator && !strings.ContainsRune("/._-:+,@", r)
	}
	if !strings.ContainsFunc(text, special) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
