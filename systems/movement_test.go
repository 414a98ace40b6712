package systems_test

import (
	"testing"

	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/net/wire"
)

func TestEachDirectionMovesItsAxisAt200(t *testing.T) {
	for keys, want := range map[wire.Keys]fixed.Vec{
		0x01: fixed.Pixels(0, -200), 0x02: fixed.Pixels(0, 200), 0x04: fixed.Pixels(-200, 0), 0x08: fixed.Pixels(200, 0),
		0x01 | 0x08:        fixed.Pixels(200, -200), // not normalised
		0x01 | 0x02:        {},
		0x04 | 0x08 | 0x02: fixed.Pixels(0, 200),
		0xffe0:             {},
	} {
		a, start := gt.New(t, 1, ""), fixed.Pixels(500, 500)
		a.Player(1).Pos = start
		a.Hold(1, keys)
		a.Run(60)
		gt.Equal(t, "a second's move", a.Player(1).Pos.Sub(start), want)
	}
}

func TestTheShipIsClampedToTheField(t *testing.T) {
	a := gt.New(t, 1, "")
	a.Hold(1, wire.Up|wire.Left)
	a.Run(60)
	gt.Equal(t, "the top left", a.Player(1).Pos, fixed.Vec{})
	a.Hold(1, wire.Down|wire.Right)
	a.Run(600)
	gt.Equal(t, "the bottom right", a.Player(1).Pos, fixed.Pixels(1920-64, 1080-30))
}

func TestLeftAndRightAreExactlyAsFastAtEverySpeed(t *testing.T) {
	a := gt.New(t, 1, "")
	for speed := 50; speed <= 200; speed++ {
		a.SetSpeed(speed)
		a.Hold(1, wire.Right)
		a.Run(30)
		gt.Equal(t, "x after half a second", a.Player(1).Pos.X, fixed.Length(100+speed)*px)
		a.Hold(1, wire.Left)
		a.Run(30)
		gt.Equal(t, "x after coming back", a.Player(1).Pos.X, 100*px)
	}
}
