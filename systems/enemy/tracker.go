package enemy

import (
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/rules"
)

// tracker climbs or dives to the height of the nearest living ship.
var tracker = &Kind[tracking]{
	Name: "tracker", Health: 25, Speed: 100 * fixed.PixelPerSecond, Score: 150, FromWave: 2, Weight: 15,
	ShotEvery: 2 * fixed.Second, ShotSpeed: 400 * fixed.PixelPerSecond,
	State: tracking{Climb: 150 * fixed.PixelPerSecond, Rest: 540 * fixed.Pixel},
	Move: func(e Enemy, s *tracking) {
		target := s.Rest
		if ship := e.installed.rules.Ships.Closest(e.Center()); ship != nil {
			target = *e.installed.rules.Field.Across(&ship.Pos)
		}
		*e.Across() = fixed.Approach(*e.Across(), target, s.Climb.Over(e.installed.world.Delta()))
	},
	fit:     func(s *tracking, f *rules.Field) { s.Rest = f.Scaled(s.Rest) },
	builtin: true,
	Looks: []Look{{Color: 0xc13cff, Sprite: []string{
		"..++++++........",
		"o+######++......",
		"....---###+.....",
		"......+####++...",
		"....++######-+..",
		"...+#oooo####-..",
		"..+#oooooo###-++",
		"..+oo--ooo#+#-.o",
		"..-oo--ooo#+#-.o",
		"..-#oooooo###---",
		"...-#oooo####-..",
		"....--######--..",
		"......-####--...",
		"....---###-.....",
		"o-######--......",
		"..------........",
	}}},
}

type tracking struct {
	Climb fixed.Speed  `tune:"climb" help:"greatest speed up or down" min:"0"`
	Rest  fixed.Length `tune:"rest" help:"height to seek when no ship lives"`
}
