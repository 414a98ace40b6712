package wire

import "github.com/sortie-engine/sortie/ecs/fixed"

// An Input is all that a player holds in one tick.
type Input struct {
	Keys Keys
	// Move counts only in a game whose Controls are Analog, and Aim in one whose Controls Aim.
	Move Stick
	Aim  Aim
}

// Keys is the set of keys that a player holds.
type Keys uint16

// The keys. Opposite directions cancel. A button does nothing unless the game
// declares it: see Catalogue.Buttons.
const (
	Up Keys = 1 << iota
	Down
	Left
	Right
	Shoot
	Button1
	Button2
	Button3
	Button4
	// Cancel is no key. It says that any button which goes up with it was not let go by
	// the player: the game was paused, say, or the link broke. A charge is then dropped, not fired.
	Cancel
)

// Buttons are the keys that a game may give a meaning.
const Buttons = Button1 | Button2 | Button3 | Button4

// A Stick asks for a share of the ship's speed along each axis, in percent
// from -100 to 100. It adds to the direction keys.
type Stick struct{ X, Y int8 }

// fullTilt is a Stick's most, and what a direction key stands for.
const fullTilt = 100

// StickAt returns the nearest stick to a direction and a share of full speed.
func StickAt(direction fixed.Angle, share fixed.Ratio) Stick {
	share = min(max(share, 0), fixed.One)
	percent := func(r fixed.Ratio) int8 {
		return int8((fixed.Scale(r, share)+fixed.One+fixed.Percent/2)/fixed.Percent - fullTilt)
	}
	return Stick{percent(direction.Cos()), percent(direction.Sin())}
}

// An Aim is a direction to the nearest quarter of a degree: 1 is to the right,
// 361 down, and 1,440 the last. With 0 a ship keeps the aim that it has.
type Aim uint16

const aimStep = fixed.Degree / 4

// AimAt returns the nearest aim to a direction.
func AimAt(direction fixed.Angle) Aim { return 1 + Aim((direction+aimStep/2).Normal()/aimStep) }

// Angle returns the direction of an aim that is not 0.
func (a Aim) Angle() fixed.Angle { return fixed.Angle(a-1) * aimStep }

// direction returns the keys' direction plus the stick's, in percent along each axis.
func (in Input) direction() (x, y int64) {
	axis := func(tilt int8, less, more Keys) int64 {
		n := int64(tilt)
		if in.Keys&less != 0 {
			n -= fullTilt
		}
		if in.Keys&more != 0 {
			n += fullTilt
		}
		return min(max(n, -fullTilt), fullTilt)
	}
	return axis(in.Move.X, Left, Right), axis(in.Move.Y, Up, Down)
}
