package hive

import (
	"fmt"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/examples/horde/looks"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems/hud"
	. "github.com/sortie-engine/sortie/systems/script"
	"github.com/sortie-engine/sortie/systems/ship"
	"github.com/sortie-engine/sortie/systems/stage"
)

var waves = &stage.Campaign{Name: "waves", Stages: []Step{
	wave(1, "Something stirs", Wait(2*sec), Horde(mite, 8), Until(Cleared), Horde(mite, 24), Wait(5*sec), Horde(mite, 50)),
	wave(2, "Quick ones", Horde(mite, 120), Repeat(3, Wait(3*sec), Horde(skitter, 8))),
	wave(3, "Mind the acid", Horde(mite, 150), Horde(spitter, 12), pour(mite, 25), Horde(skitter, 24)),
	wave(4, "Heavy ones", Horde(brute, 6), Horde(mite, 300), Repeat(2, Wait(5*sec), Horde(spitter, 8), Horde(skitter, 20))),
	wave(5, "All of them", Horde(mite, 1000), Repeat(2, Wait(8*sec), Horde(skitter, 24), Horde(brute, 3))),
	During(
		Seq(title(6, "The Queen"), Play(looks.Roar), Spawn(queen, On(deck.Mark("nest"))), Until(queenDead, Loop(
			Horde(mite, 160), Horde(brute, 2), Wait(6*sec), Horde(skitter, 16), Horde(spitter, 4), Wait(6*sec),
		)), exterminate, Wait(sec)),
		breathe,
	),
}}

// wave sends bugs. When all are dead it mends the ships, and offers each
// an upgrade. A ship that is alone gets two.
func wave(n int, name string, bugs ...Step) Step {
	return During(Seq(title(n, name), Seq(bugs...), Until(Cleared), repair, Wait(500*ms), Ask(upgrades), If(alone, Ask(upgrades))), breathe)
}

func title(n int, name string) Step {
	return Seq(Show(&hud.Banner{Name: fmt.Sprint("wave-", n), Text: fmt.Sprint("Stage ", n, " of 6"), Detail: name, Lifetime: 2 * sec}), Wait(sec))
}

// pour sends n bugs out of each of the map's burrows.
func pour(kind ecs.Plugin, n int) Step {
	return Repeat(n, Spawn(kind, OnEach(deck.Mark("burrow"))), Wait(200*ms))
}

var repair = Call(func(a Actor) {
	for s := range ship.All(a.World()) {
		a.Game().Heal(s.Ship, 50)
	}
})

var alone = When(func(a Actor) bool { return len(a.Game().Ships()) == 1 })

var queenDead = When(func(a Actor) bool { return a.Game().Kind(queen.Name).Count() == 0 })

// exterminate kills the brood, which cannot outlive its queen.
var exterminate = Call(func(a Actor) {
	g := a.Game()
	g.ClearBullets(a.Center(), g.Field().Len())
	for e := range g.Near(wire.RoleEnemy, a.Center(), g.Field().Len()) {
		g.Damage(e, 1_000_000, 0)
	}
})

var air = &hud.Gauge{Name: "air", Label: "Air", Style: hud.Clock, Shared: true, Start: 290}

// breathe uses up the air, and loses the match when there is none.
var breathe = Loop(Wait(sec), Call(func(a Actor) {
	if !air.In(a.World()).Spend(1) {
		a.Game().Lose()
	}
}, air))
