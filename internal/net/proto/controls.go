package proto

// Layouts:
//
//	button  [key, label, speed]
//	weapon  [name, charge key, levels, charges]
//	volley  [time, shots]
//	shot    [kind, x, y, pierces, heading, speed, turn, turn for, accel, limit,
//	         drift x, drift y, pull x, pull y, age]

import (
	"unicode/utf8"

	"github.com/sortie-engine/sortie/internal/net/pack"
	"github.com/sortie-engine/sortie/net/wire"
)

const maxButtons = 16 // as many as there are bits in the keys

// encodeControls writes two elements: the buttons and the weapons.
func encodeControls(w *pack.Writer, x *wire.Catalogue) {
	w.Array(len(x.Buttons))
	for _, b := range x.Buttons {
		w.Array(3)
		w.Int(int64(b.Key))
		w.String(b.Label)
		w.Int(int64(b.Speed))
	}
	w.Array(len(x.Weapons))
	for _, weapon := range x.Weapons {
		w.Array(4)
		w.String(weapon.Name)
		w.Int(int64(weapon.ChargeKey))
		encodeVolleys(w, weapon.Levels)
		encodeVolleys(w, weapon.Charges)
	}
}

func encodeVolleys(w *pack.Writer, volleys []wire.Volley) {
	w.Array(len(volleys))
	for _, v := range volleys {
		w.Array(2)
		w.Int(int64(v.Time))
		w.Array(len(v.Shots))
		for _, s := range v.Shots {
			c := &s.Course
			w.Array(15)
			w.Int(int64(s.Kind), int64(s.Offset.X), int64(s.Offset.Y))
			w.Bool(s.Pierces)
			w.Int(int64(c.Heading), int64(c.Speed), int64(c.Turn), int64(c.TurnFor), int64(c.Accel), int64(c.Limit),
				int64(c.Drift.X), int64(c.Drift.Y), int64(c.Pull.X), int64(c.Pull.Y), int64(c.Age))
		}
	}
}

func decodeControls(l *pack.List, x *wire.Catalogue) {
	for buttons := l.List(maxButtons); buttons.Len() > 0; {
		var b wire.Button
		e := buttons.List(maxElements)
		pack.Int(&e, &b.Key)
		b.Label = e.String(wire.MaxButtonLabel * utf8.UTFMax)
		pack.Int(&e, &b.Speed)
		e.End()
		x.Buttons = append(x.Buttons, b)
	}
	for weapons := l.List(wire.MaxWeapons); weapons.Len() > 0; {
		e := weapons.List(maxElements)
		weapon := wire.Weapon{Name: e.String(wire.MaxNameLength)}
		pack.Int(&e, &weapon.ChargeKey)
		weapon.Levels = decodeVolleys(e.List(wire.MaxVolleys))
		weapon.Charges = decodeVolleys(e.List(wire.MaxVolleys))
		e.End()
		x.Weapons = append(x.Weapons, weapon)
	}
}

func decodeVolleys(l pack.List) (volleys []wire.Volley) {
	for l.Len() > 0 {
		var v wire.Volley
		e := l.List(maxElements)
		pack.Int(&e, &v.Time)
		for shots := e.List(wire.MaxShots); shots.Len() > 0; {
			v.Shots = append(v.Shots, decodeShot(shots.List(maxElements)))
		}
		e.End()
		volleys = append(volleys, v)
	}
	return volleys
}

func decodeShot(l pack.List) (s wire.Shot) {
	c := &s.Course
	pack.Int(&l, &s.Kind)
	pack.Int(&l, &s.Offset.X)
	pack.Int(&l, &s.Offset.Y)
	s.Pierces = l.Bool()
	pack.Int(&l, &c.Heading)
	pack.Int(&l, &c.Speed)
	pack.Int(&l, &c.Turn)
	pack.Int(&l, &c.TurnFor)
	pack.Int(&l, &c.Accel)
	pack.Int(&l, &c.Limit)
	pack.Int(&l, &c.Drift.X)
	pack.Int(&l, &c.Drift.Y)
	pack.Int(&l, &c.Pull.X)
	pack.Int(&l, &c.Pull.Y)
	pack.Int(&l, &c.Age)
	l.End()
	return s
}
