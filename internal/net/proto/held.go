package proto

// A wire.Input is two numbers in a message:
//
//	keys, sticks

import (
	"fmt"

	"github.com/sortie-engine/sortie/internal/limit"
	"github.com/sortie-engine/sortie/internal/net/pack"
	"github.com/sortie-engine/sortie/net/wire"
)

const heldElements = 2

// InRange brings each part of an input into its range.
func InRange(in wire.Input) wire.Input {
	in.Move.X, in.Move.Y = min(max(in.Move.X, -limit.Tilt), limit.Tilt), min(max(in.Move.Y, -limit.Tilt), limit.Tilt)
	if in.Aim > limit.Aim {
		in.Aim = (in.Aim-1)%limit.Aim + 1
	}
	return in
}

// PackSticks returns a move and an aim as one number: a signed byte for each
// axis, x lowest, and the aim above them. Replays store it too.
func PackSticks(move wire.Stick, aim wire.Aim) int64 {
	return int64(uint8(move.X)) | int64(uint8(move.Y))<<8 | int64(aim)<<16
}

// UnpackSticks undoes PackSticks, and refuses what is out of range.
func UnpackSticks(n int64) (wire.Stick, wire.Aim, error) {
	in := InRange(wire.Input{Move: wire.Stick{X: int8(n), Y: int8(n >> 8)}, Aim: wire.Aim(n >> 16)})
	if PackSticks(in.Move, in.Aim) != n {
		return wire.Stick{}, 0, fmt.Errorf("the sticks %#x have an axis beyond %d or an aim beyond %d", n, limit.Tilt, limit.Aim)
	}
	return in.Move, in.Aim, nil
}

func encodeHeld(w *pack.Writer, in wire.Input) {
	w.Int(int64(in.Keys), PackSticks(in.Move, in.Aim))
}

func decodeHeld(l *pack.List) (in wire.Input) {
	var err error
	pack.Int(l, &in.Keys)
	in.Move, in.Aim, err = UnpackSticks(l.Range(0, pack.MaxInt))
	l.Fail(err)
	return in
}
