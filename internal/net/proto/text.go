package proto

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sortie-engine/sortie/net/wire"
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

// DefaultName is that of a player who has no other.
func DefaultName(id wire.PlayerID) string { return fmt.Sprint("Pilot ", id) }
