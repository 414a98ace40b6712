package weapon

import (
	"errors"
	"fmt"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/limit"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/internal/rules/units"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/internal/kit"
	"github.com/sortie-engine/sortie/systems/script"
	"github.com/sortie-engine/sortie/systems/ship"
)

// installed is a Kind in one world.
type installed struct {
	kind            *Kind
	number          uint16 // as in rules.Loadout.Weapon
	levels, charges []volley
}

// A volley is what clients are told of one, and what fires it.
type volley struct {
	wire.Volley
	bullets []*kit.Bullets // of Shots
	hull    fixed.Vec      // the size of a ship
	start   func(ecs.Entity)
}

// Install implements ecs.Plugin.
func (k *Kind) Install(w *ecs.World) {
	a := armouryOf(w)
	if err := k.check(len(a.weapons)); err != nil {
		panic(err)
	}
	in := &installed{kind: k, number: uint16(len(a.weapons) + 1)}
	info := wire.Weapon{Name: k.Name, ChargeKey: k.ChargeButton.Key, Fixed: k.Fixed}
	for i, l := range k.Levels {
		table := fmt.Sprintf("weapon.%s.level%d", k.Name, i+1)
		v := newVolley(w, table, ecs.Tune(w, table, l).Every, l.Volley, l.Script)
		in.levels, info.Levels = append(in.levels, v), append(info.Levels, v.Volley)
	}
	for i, c := range k.Charges {
		table := fmt.Sprintf("weapon.%s.charge%d", k.Name, i+1)
		v := newVolley(w, table, ecs.Tune(w, table, c).After, c.Volley, c.Script)
		if i > 0 && v.Time <= in.charges[i-1].Time {
			panic(fmt.Errorf("%s.after must be more than that of the charge before it", table))
		}
		in.charges, info.Charges = append(in.charges, v), append(info.Charges, v.Volley)
	}
	if len(k.Charges) > 0 {
		a.game.Gear.AddButton(k.ChargeButton)
	}
	a.weapons, a.game.Declared.Weapons = append(a.weapons, in), append(a.game.Declared.Weapons, info)
	rules.Keep(w, k, in)
}

func (k *Kind) check(others int) error {
	switch {
	case others == limit.Weapons:
		return fmt.Errorf("a game has at most %d weapons", limit.Weapons)
	case len(k.Levels) == 0 || max(len(k.Levels), len(k.Charges)) > limit.Volleys:
		return fmt.Errorf("it has %d Levels and %d Charges, and must have a level, and at most %d of each", len(k.Levels), len(k.Charges), limit.Volleys)
	case (len(k.Charges) == 0) != (k.ChargeButton == ship.Button{}):
		return errors.New("it must have both Charges and a ChargeButton, or neither")
	}
	const least = 10 * fixed.Millisecond
	for i, l := range k.Levels {
		if l.Every < least {
			return fmt.Errorf("in Levels[%d], Every is under 10 ms: give it a unit, as in 300 * fixed.Millisecond", i)
		}
	}
	for i, c := range k.Charges {
		if c.After < least {
			return fmt.Errorf("in Charges[%d], After is under 10 ms: give it a unit, as in 600 * fixed.Millisecond", i)
		}
	}
	return nil
}

func newVolley(w *ecs.World, name string, time fixed.Duration, shots []Shot, s script.Step) volley {
	if len(shots) == 0 || len(shots) > limit.Shots {
		panic(fmt.Errorf("the Volley of %s has %d shots, and must have 1 to %d", name, len(shots), limit.Shots))
	}
	v := volley{Volley: wire.Volley{Time: time}, start: s.Install(w, name)}
	field, hull := &rules.Of(w).Field, systems.Of(w).Kind("ship").Size()
	v.hull = hull
	nose := fixed.Vec{X: field.TurnSize(hull).X, Y: field.TurnSize(hull).Y / 2}
	for i, shot := range shots {
		if err := shot.check(); err != nil {
			panic(fmt.Errorf("in Volley[%d] of %s, %w", i, name, err))
		}
		b := rules.Find[kit.Bullets](w, shot.Bullet)
		if shot.Course.Speed == 0 {
			shot.Course.Speed = b.Speed
		}
		offset := field.Place(fixed.Rect{Max: hull}, nose.Add(shot.Offset), fixed.Vec{}).Sub(b.Kind.Size().Half())
		info := wire.Shot{Kind: b.Kind.Index(), Offset: offset, Course: field.TurnCourse(shot.Course), Pierces: shot.Bullet.Pierce > 0}
		v.Shots, v.bullets = append(v.Shots, info), append(v.bullets, b)
	}
	return v
}

func (s Shot) check() error {
	switch c := s.Course; {
	case s.Bullet == nil || !s.Bullet.Friendly:
		return errors.New("it needs a Bullet that is Friendly")
	case c.Accel != 0:
		s.Course.Speed = 0 // it may start as slowly as it likes
	case c.Speed != 0 && max(c.Speed, -c.Speed) < 20*fixed.PixelPerSecond:
		return errors.New("its Speed is under 20 px/s: write it as in 600 * fixed.PixelPerSecond")
	}
	return units.Check("", s)
}
