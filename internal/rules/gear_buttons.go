package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/limit"
	"github.com/sortie-engine/sortie/net/wire"
)

// AddButton declares a button, which several plugins may do alike. It panics at
// a mistake, as an Install does.
func (r *Gear) AddButton(b wire.Button) {
	all := r.game.Declared.Buttons
	i, taken := slices.BinarySearchFunc(all, b, func(a, b wire.Button) int { return cmp.Compare(a.Key, b.Key) })
	switch {
	case !slices.Contains([]wire.Keys{wire.Button1, wire.Button2, wire.Button3, wire.Button4}, b.Key):
		panic(fmt.Errorf("the button %q must have one of wire.Button1 to wire.Button4 as its Key", b.Label))
	case !isLabel(b.Label):
		panic(fmt.Errorf("a button's Label is %q, and must be 1 to %d characters on one line", b.Label, limit.ButtonLabel))
	case b.Speed != 0 && (b.Speed < fixed.Percent || b.Speed > MaxSpeed):
		panic(fmt.Errorf("the button %q must have a Speed of 1 to 1000%%, as in 50 * fixed.Percent", b.Label))
	case taken && all[i] != b:
		panic(fmt.Errorf("the buttons %q and %q differ but have the same Key: give one another", all[i].Label, b.Label))
	case !taken:
		r.game.Declared.Buttons = slices.Insert(all, i, b)
		r.buttons |= b.Key
		r.claimKeys(b.Label, fmt.Sprintf("the Default of the button %q", b.Label), b.Default)
		if b.Speed != 0 {
			r.AddStance(wire.Stance{Key: b.Key, Speed: b.Speed})
		}
	}
}

func isLabel(text string) bool {
	return strings.TrimSpace(text) != "" && utf8.ValidString(text) &&
		utf8.RuneCountInString(text) <= limit.ButtonLabel && !strings.ContainsFunc(text, unicode.IsControl)
}

// checkKeys returns an error that names field unless keys is fit for a Button's Default.
func checkKeys(field, keys string) error {
	names := strings.Fields(keys)
	if len(names) > limit.DefaultKeys {
		return fmt.Errorf("%s names %d keys, and the limit is %d", field, len(names), limit.DefaultKeys)
	}
	for _, name := range names {
		switch {
		case len(name) == 1 && strings.ContainsAny(name, "WASDPTM"):
			return fmt.Errorf("%s names %s, which the page keeps for moving, pausing, chat or sound: choose another key", field, name)
		case len(name) == 1 && (unicode.IsUpper(rune(name[0])) || unicode.IsDigit(rune(name[0]))):
		case !slices.Contains([]string{"Shift", "Space", "MouseLeft", "MouseRight"}, name):
			return fmt.Errorf(`%s names the key %q: write a capital letter, a digit, "Shift", "Space", "MouseLeft" or "MouseRight"`, field, name)
		}
	}
	return nil
}

// claimKeys notes the default keys of what has a label, which nothing else may have too.
func (r *Gear) claimKeys(label, field, keys string) {
	if err := checkKeys(field, keys); err != nil {
		panic(err)
	}
	for _, name := range strings.Fields(keys) {
		if other, taken := r.defaults[name]; taken && other != label {
			panic(fmt.Errorf("%q and %q both have the key %s by default: give one another", other, label, name))
		}
		r.defaults[name] = label
	}
}
