package proto

import (
	"strings"
	"testing"
)

func TestCheckText(t *testing.T) {
	for text, want := range map[string]string{
		"Zoë 🚀": "", "<b>": "", "éééééé": "has 6 characters", "\xff": "UTF-8", "": "blank", " \u00a0": "blank",
		"a\nb": "control", "a\u0085": "control", "a\u2028": "control", "a\u202e": "control",
	} {
		if err := CheckText(text, 5); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
	if got := Printable("a\x1b[2J"); got != "a\ufffd[2J" {
		t.Errorf("Printable gives %q", got)
	}
}

func TestRoomCode(t *testing.T) {
	for code, want := range map[string]string{"a-Z_9": "A-Z_9", "": "", "a b": "", "é": "", "a.b": "", "../a": "", strings.Repeat("a", 33): ""} {
		if got, err := RoomCode(code); got != want || (err == nil) != (want != "") {
			t.Errorf("%q: got %q, %v", code, got, err)
		}
	}
}
