package rig

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
)

// A Fleet is what a world's plugins have declared for all its ships.
type Fleet struct {
	Rig ecs.Component[Rig]
	// Told holds the buttons and weapons, as clients are told of them.
	Told *wire.Catalogue
	// Buttons holds the keys of Told.Buttons.
	Buttons wire.Keys
	Hooks   []Hooks
	// Trigger works the weapon of a ship that has one, for a tick.
	Trigger func(wire.PlayerID)
	// Fired tells of a ship's shot. Package systems sets it.
	Fired func(id wire.PlayerID, shot ecs.Entity)
}

// Hooks are how one piece of gear hears of ships. None is nil.
type Hooks struct {
	// Fit adds components to a new ship. They are there when Born runs.
	Fit        func(ship ecs.Entity)
	Born, Died func(id wire.PlayerID)
	// Hit is given the index of the kind that hit, or -1.
	Hit    func(id wire.PlayerID, damage, by int) int
	Fired  func(id wire.PlayerID, shot ecs.Entity)
	Scored func(id wire.PlayerID, points int) int
}

// Of returns a world's fleet.
func Of(w *ecs.World) *Fleet { return ecs.Resource[Fleet](w) }

// AddButton declares a button, which several plugins may do alike. It panics at
// a mistake, as an Install does.
func (f *Fleet) AddButton(b wire.Button) {
	all := f.Told.Buttons
	i, taken := slices.BinarySearchFunc(all, b, func(a, b wire.Button) int { return cmp.Compare(a.Key, b.Key) })
	switch {
	case !slices.Contains([]wire.Keys{wire.Button1, wire.Button2, wire.Button3, wire.Button4}, b.Key):
		panic(fmt.Errorf("the button %q must have one of wire.Button1 to wire.Button4 as its Key", b.Label))
	case !isLabel(b.Label):
		panic(fmt.Errorf("a button's Label is %q, and must be 1 to %d characters on one line", b.Label, wire.MaxButtonLabel))
	case b.Speed != 0 && (b.Speed < fixed.Percent || b.Speed > MaxSpeed):
		panic(fmt.Errorf("the button %q must have a Speed of 1 to 1000%%, as in 50 * fixed.Percent", b.Label))
	case taken && all[i] != b:
		panic(fmt.Errorf("the buttons %q and %q differ but have the same Key: give one another", all[i].Label, b.Label))
	case !taken:
		f.Told.Buttons = slices.Insert(all, i, b)
		f.Buttons |= b.Key
	}
}

// MaxSpeed is the most by which a ship or a button scales the tuned speed.
const MaxSpeed = 10 * fixed.One

func isLabel(text string) bool {
	return strings.TrimSpace(text) != "" && utf8.ValidString(text) &&
		utf8.RuneCountInString(text) <= wire.MaxButtonLabel && !strings.ContainsFunc(text, unicode.IsControl)
}

// Speed returns the speed of a ship with a loadout, before its buttons' say.
func (l Loadout) Speed(tuned fixed.Speed) fixed.Speed { return fixed.Scale(tuned, fixed.One+l.Boost) }

// Speed returns how fast a ship flies in this tick.
func (f *Fleet) Speed(r *Rig, tuned fixed.Speed) fixed.Speed {
	speed := r.Now.Speed(tuned)
	for _, b := range f.Told.Buttons {
		if b.Speed != 0 && r.Held&b.Key != 0 {
			speed = fixed.Scale(speed, b.Speed)
		}
	}
	return speed
}
