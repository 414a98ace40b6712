package room

import "testing"

func TestNamesThatLookAlikeAreTwins(t *testing.T) {
	for name, twins := range map[string][]string{
		"Ace": {"ACE", " Ace ", "A\u200bce", "Ａｃｅ", "Ace\ufe0f", "Ace\u2800", "A\u00adce", "Ace\u200d", "𝐀ce", "\u0410\u0441\u0435", "\u0391ce"},
		"Bot": {"\u0412\u043et", "B0t"},
		"Ali": {"ALI", "AIi"},
	} {
		for _, twin := range twins {
			if !keyOf(name).like(keyOf(twin)) {
				t.Errorf("%+q can be told from %s: %+q", twin, name, keyOf(twin))
			}
		}
	}
}

func TestANameThatShowsNothingIsBlank(t *testing.T) {
	for _, name := range []string{"", "\u200b", "\u3164", "\u2800", "\ufeff\u2060", "\u0301", "\u200b \u200b", "\uffa0", "\U000e0041"} {
		if !keyOf(name).blank() {
			t.Errorf("%+q has the key %+q", name, keyOf(name))
		}
	}
}

func TestOtherNamesAreKeptApart(t *testing.T) {
	names := []string{"Zoë", "Zoe", "Ali", "All", "Аня", "❤️", "👩‍🚀", "می\u200cخواهم", "שלום 7", "小明", "<b>", "l·l", "a·b", "・x", "민수"}
	for i, name := range names {
		if keyOf(name).blank() {
			t.Errorf("%q is blank", name)
		}
		for _, other := range names[:i] {
			if keyOf(name).like(keyOf(other)) {
				t.Errorf("%q is like %q", name, other)
			}
		}
	}
}
