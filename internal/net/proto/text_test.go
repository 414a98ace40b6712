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

func TestNameKey(t *testing.T) {
	for _, twin := range []string{"ACE", " Ace ", "A\u200bce", "Ａｃｅ", "Ace\ufe0f", "Ace\u2800", "A\u00adce", "Ace\u200d", "𝐀ce"} {
		if got := NameKey(twin); got != "ace" {
			t.Errorf("%+q has the key %+q", twin, got)
		}
	}
	for _, blank := range []string{"", "\u200b", "\u3164", "\u2800", "\ufeff\u2060", "\u0301", "\u200b \u200b", "\uffa0", "\U000e0041"} {
		if got := NameKey(blank); got != "" {
			t.Errorf("%+q has the key %+q", blank, got)
		}
	}
	keys := map[string]bool{"": true}
	for _, name := range []string{"Zoë", "Zoe", "❤️", "👩‍🚀", "می\u200cخواهم", "שלום 7", "小明", "<b>", "l·l", "a·b", "・x", "민수"} {
		if key := NameKey(name); keys[key] {
			t.Errorf("%q has the key %q, which is empty or taken", name, key)
		} else {
			keys[key] = true
		}
	}
}
