package enemy

import (
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/rules"
)

// bomber sinks as it sways, and fires two missiles at once.
var bomber = &Kind[bombing]{
	Name: "bomber", Health: 50, Speed: 80 * fixed.PixelPerSecond, Score: 250, FromWave: 5, Weight: 10,
	ShotEvery: fixed.Second, ShotSpeed: 300 * fixed.PixelPerSecond,
	State: bombing{
		sway: sway{Amplitude: 24 * fixed.Pixel, Frequency: fixed.Radian * 9 / 10},
		Sink: 10 * fixed.PixelPerSecond, Floor: 900 * fixed.Pixel, Gap: 16 * fixed.Pixel,
	},
	Move: func(e Enemy, s *bombing) {
		*e.Across() = e.Base + fixed.Scale(s.Amplitude, (s.Frequency.Over(e.Age)+e.Phase).Sin())
		if e.Base > s.Floor && e.Game().View().Size() != e.Game().Field() {
			return // the camera had it born below its floor, to which it must not jump
		}
		e.Base = min(e.Base+s.Sink.Over(e.installed.world.Delta()), s.Floor)
	},
	Fire: func(e Enemy, s *bombing) {
		gap, back := e.Game().Turned(fixed.Vec{Y: s.Gap / 2}), e.Game().Backward()
		e.ShootFrom(e.Muzzle().Sub(gap), back)
		e.ShootFrom(e.Muzzle().Add(gap), back)
	},
	fit:     func(s *bombing, f *rules.Field) { s.Floor = f.Scaled(s.Floor) },
	builtin: true,
	Looks: []Look{{Color: 0xff8c1a, Sprite: []string{
		"......++++++++..",
		"....++########+.",
		"...+###-##-###-o",
		"...+###-##-###-o",
		"o+++##########-.",
		"o---###++++####+",
		"...+##+####+###-",
		"..+oo#+#oo#+###-",
		"..-oo#+#oo#+###-",
		"...-##+####+###-",
		"o+++###++++####-",
		"o---##########-.",
		"...-###-##-###-o",
		"...-###-##-###-o",
		"....--########-.",
		"......--------..",
	}}},
}

type bombing struct {
	sway
	Sink  fixed.Speed  `tune:"sink" help:"speed at which its sine sinks"`
	Floor fixed.Length `tune:"floor" help:"height at which it stops sinking"`
	Gap   fixed.Length `tune:"gap" help:"distance between its two missiles"`
}
