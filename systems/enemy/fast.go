package enemy

import "github.com/sortie-engine/sortie/ecs/fixed"

// fast flies a quick, narrow sine.
var fast = &Kind[sway]{
	Name: "fast", Health: 15, Speed: 220 * fixed.PixelPerSecond, Score: 180, FromWave: 4, Weight: 15,
	ShotEvery: 1500 * fixed.Millisecond, ShotSpeed: 550 * fixed.PixelPerSecond,
	State:   sway{Amplitude: 48 * fixed.Pixel, Frequency: fixed.Radian * 45 / 10},
	Move:    swing,
	builtin: true,
	Looks: []Look{{Color: 0x00e5c3, Sprite: []string{
		"..............++",
		"............++#-",
		"..........++##-.",
		"........++###-..",
		"......++####-...",
		"....++#####-....",
		"..++#oo####-+o..",
		"o+##ooo#+++#-+oo",
		"o-##ooo#+++#-+oo",
		"..--#oo####-+o..",
		"....--#####-....",
		"......--####-...",
		"........--###-..",
		"..........--##-.",
		"............--#-",
		"..............--",
	}}},
}
