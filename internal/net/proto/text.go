package proto

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/secure/precis"
)

// Limits on what users type, in characters.
const (
	MaxSay      = 200
	MaxRoomCode = 32
)

// CheckText says what is wrong with a name or a line of chat.
func CheckText(text string, limit int) error {
	switch n := utf8.RuneCountInString(text); {
	case !utf8.ValidString(text):
		return errors.New("is not valid UTF-8")
	case n > limit:
		return fmt.Errorf("has %d characters; the limit is %d", n, limit)
	case strings.ContainsFunc(text, isControl):
		return errors.New("holds a control character")
	case strings.TrimSpace(text) == "":
		return errors.New("is blank")
	}
	return nil
}

// NameKey returns the same for two names that differ only in case, width,
// spacing or characters that show nothing. It is empty if nothing shows at all.
func NameKey(name string) string {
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

// Printable makes a peer's text safe for a terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if isControl(r) {
			return utf8.RuneError
		}
		return r
	}, text)
}

// isControl includes what breaks a line or turns the text around it backwards.
func isControl(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control)
}

// RoomCode checks a room code and returns it in upper case.
func RoomCode(code string) (string, error) {
	invalid := func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' && r != '_'
	}
	if code == "" || len(code) > MaxRoomCode || strings.ContainsFunc(code, invalid) {
		return "", fmt.Errorf("a room code is 1 to %d of A-Z, 0-9, - and _", MaxRoomCode)
	}
	return strings.ToUpper(code), nil
}
