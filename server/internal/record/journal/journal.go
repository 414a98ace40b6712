// Package journal is the one door into a game world. Everything that changes a
// world from outside is an Input, so a recorder can see them all and a replay
// can apply them again. A *game.World is a World.
package journal

import "github.com/sortie-engine/sortie/net/wire"

// An Op is a sort of input.
type Op uint8

// The ops, with the fields of Input that each uses. Whole ticks are not inputs.
const (
	Join    Op = iota + 1 // Player, and a Start in Value
	Leave                 // Player
	Keys                  // Player, and the keys in Value; only when they change
	Skin                  // Player, and the skin in Value
	Speed                 // the clamped percentage in Value
	Fire                  // Player
	Sticks                // Player, and proto.PackSticks in Value; only when they change
	Choose                // Player, or 0 for the host, and a rules.Answer in Value
	Stages                // a tick of some stages only: bit s of Value is ecs.Stage s
	Replace               // the whole state is loaded or copied over; observers see it, and Apply refuses it
)

// Dead is the Value of a Join whose ship starts with no health.
const Dead = 1

// An Input is one change to a world, made between ticks.
type Input struct {
	Op     Op
	Player wire.PlayerID
	Value  int
}

// A Door is embedded in a world. Its method is unexported, so it adds nothing
// to the world's public API.
type Door struct {
	check    func(Input) error
	apply    func(Input)
	observer func(Input)
}

// NewDoor returns a door that applies the inputs that pass the check.
func NewDoor(check func(Input) error, apply func(Input)) Door {
	return Door{check: check, apply: apply}
}

func (d *Door) door() *Door { return d }

// A World is anything that embeds a Door.
type World interface{ door() *Door }

// Observe has f told of every valid input, just before it is applied, so that
// an input that panics is seen too. A nil f stops that.
func Observe(w World, f func(Input)) { w.door().observer = f }

// Replacing tells the observer that the world is no longer what its inputs made it.
func Replacing(w World) {
	if f := w.door().observer; f != nil {
		f(Input{Op: Replace})
	}
}

// Apply applies an input, or returns why it is not valid and changes nothing.
func Apply(w World, in Input) error {
	d := w.door()
	if err := d.check(in); err != nil {
		return err
	}
	if d.observer != nil {
		d.observer(in)
	}
	d.apply(in)
	return nil
}
