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
	}
}

func isLabel(text string) bool {
	return strings.TrimSpace(text) != "" && utf8.ValidString(text) &&
		utf8.RuneCountInString(text) <= limit.ButtonLabel && !strings.ContainsFunc(text, unicode.IsControl)
}

// speed returns how fast a ship flies in this tick.
func (r *Gear) speed(rig *Rig, tuned fixed.Speed) fixed.Speed {
	speed := rig.Now.Speed(tuned)
	for _, b := range r.game.Declared.Buttons {
		if b.Speed != 0 && rig.Held&b.Key != 0 {
			speed = fixed.Scale(speed, b.Speed)
		}
	}
	return speed
}
