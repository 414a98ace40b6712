package recipes

import (
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/systems/hud"
	. "github.com/sortie-engine/sortie/systems/script"
	"github.com/sortie-engine/sortie/systems/terrain"
)

// Cave is a solid map that scrolls.
var Cave = &terrain.Map{Name: "cave", Speed: 120 * fixed.PixelPerSecond, Rows: terrain.Cave(18,
	"1123456654321111", // the ceiling's thickness in each column
	"3221111112345532", // the floor's
)}

// Descent is a stage that flies through the cave four times over.
var Descent = During(Repeat(4, Cave.Scroll()), Loop(Spawn(Gunner), Wait(3*fixed.Second)))

// Clock shows the seconds that are left.
var Clock = &hud.Gauge{Name: "clock", Style: hud.Clock, Shared: true, Start: 90}

// ScoreAttack is a stage that lasts 90 seconds.
var ScoreAttack = During(
	Repeat(90, Wait(fixed.Second), Call(func(a Actor) { Clock.In(a.World()).Add(-1) }, Clock)),
	Loop(Spawn(Gunner), Wait(2*fixed.Second)),
)
