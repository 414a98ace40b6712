package enemy

import "github.com/sortie-engine/sortie/ecs/fixed"

// zigzag flies to one side and the other by turns.
var zigzag = &Kind[tacking]{
	Name: "zigzag", Health: 20, Speed: 140 * fixed.PixelPerSecond, Score: 120, FromWave: 3, Weight: 15,
	ShotEvery: 3 * fixed.Second, ShotSpeed: 400 * fixed.PixelPerSecond,
	State: tacking{Climb: 300 * fixed.PixelPerSecond, Leg: 800 * fixed.Millisecond},
	Move: func(e Enemy, s *tacking) {
		upFirst, reversed := e.Phase.Normal() < fixed.Turn/2, e.Age/s.Leg%2 == 1
		climb := s.Climb.Over(e.installed.world.Delta())
		if upFirst != reversed {
			climb = -climb
		}
		*e.Across() += climb
	},
	builtin: true,
	Looks: []Look{{Color: 0xc6f221, Sprite: []string{
		".......+o.......",
		"......+##+......",
		".....+###-...+..",
		"......+###-.+#-.",
		"...+...+###+#-..",
		"..+#+++######-..",
		".+####-oo-####+.",
		"o+###-oooo-###+o",
		"o-###-oooo-###-o",
		".-####-oo-####-.",
		"..-######---#-..",
		"..-#-###-...-...",
		".-#-.-###-......",
		"..-...-###-.....",
		"......-##-......",
		".......o-.......",
	}}},
}

type tacking struct {
	Climb fixed.Speed    `tune:"climb" help:"speed to either side" min:"0"`
	Leg   fixed.Duration `tune:"leg" help:"time between reversals" min:"0.01"`
}
