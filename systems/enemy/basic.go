package enemy

import "github.com/sortie-engine/sortie/ecs/fixed"

// basic flies a slow, wide sine.
var basic = &Kind[sway]{
	Name: "basic", Health: 30, Speed: 120 * fixed.PixelPerSecond, Score: 100, FromWave: 1, Weight: 45,
	ShotEvery: 2500 * fixed.Millisecond, ShotSpeed: 400 * fixed.PixelPerSecond,
	State:   sway{Amplitude: 80 * fixed.Pixel, Frequency: fixed.Radian * 18 / 10},
	Move:    swing,
	builtin: true,
	Looks: []Look{{Color: 0xef476f, Sprite: []string{
		"......++++++....",
		"....++######++..",
		"...+#######--...",
		"..+######--.....",
		".+########+++...",
		".+#oo#######-++.",
		"+#oo-o#######-.o",
		"-#o--o##+++##-+o",
		"-#o--o##+++##-+o",
		"-#oo-o#######-.o",
		".-#oo#######---.",
		".-########---...",
		"..-######--.....",
		"...-#######--...",
		"....--######--..",
		"......------....",
	}}},
}

type sway struct {
	Amplitude fixed.Length `tune:"amplitude" help:"height of its sine, either way"`
	Frequency fixed.Angle  `tune:"frequency,radians" help:"how far the sine turns in a second"`
}

func swing(e Enemy, s *sway) {
	*e.Across() = e.Base + fixed.Scale(s.Amplitude, (s.Frequency.Over(e.Age)+e.Phase).Sin())
}
