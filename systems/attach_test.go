package systems_test

import (
	"testing"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
)

func TestAChainOfAttachmentsFollowsItsCarrierAndEndsWithIt(t *testing.T) {
	a := gt.New(t, 1, "")
	g := a.Game
	tip, arm, boss := a.Spawn("rock", 0, 0), a.Spawn("rock", 0, 0), a.Spawn("basic", 1500, 500)
	g.Attach(tip, components.Attachment{Carrier: arm, Radius: 50 * fixed.Pixel, Turn: fixed.Turn})
	g.Attach(arm, components.Attachment{Carrier: boss, Offset: fixed.Pixels(0, -200)})
	a.Run(14)
	before := g.Body.Get(tip).Pos
	a.Step()
	gt.Equal(t, "the tip's place", g.Body.Get(tip).Center().Sub(g.Body.Get(boss).Center()), fixed.Pixels(0, -150))
	gt.Equal(t, "its step", g.Body.Get(tip).Step, g.Body.Get(tip).Pos.Sub(before))

	g.Damage(boss, 1000, 1)
	a.Step()
	gt.Equal(t, "the parts left", len(a.All("rock")), 0)
}

func TestAttachmentsInACircleAreRemoved(t *testing.T) {
	a := gt.New(t, 1, "")
	one, other := a.Spawn("rock", 500, 500), a.Spawn("rock", 600, 500)
	a.Game.Attach(one, components.Attachment{Carrier: other})
	a.Game.Attach(other, components.Attachment{Carrier: one})
	a.Step()
	gt.Equal(t, "the rocks left", len(a.All("rock")), 0)
}
