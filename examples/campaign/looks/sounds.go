package looks

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems/art"
)

// The music.
var (
	OrbitTheme = music("orbit")
	CavesTheme = music("caves")
	CoreTheme  = music("core")
	BossTheme  = music("boss")
)

// Alarm and Blast are played by the game: for a boss's coming, and for the bomb.
var (
	Alarm = sound("alarm", 40)
	Blast = sound("blast", 80, art.Death("warden"), art.Death("geode"), art.Death("heart"))
)

// Sounds play themselves, on their cues. What is heard most is quietest.
var Sounds = []ecs.Plugin{
	sound("bolt", 10, art.Birth("bolt")),
	sound("pellet", 12, art.Birth("pellet")),
	sound("laser", 8, art.Birth("laser")),
	sound("rocket", 18, art.Birth("rocket")),
	sound("surge", 40, art.Birth("surge1"), art.Birth("surge2"), art.Birth("surge3")),
	sound("lance", 30, art.Birth("lance")),
	sound("hit", 12, art.Hit),
	sound("pop", 35, art.Event(wire.EventDestroyed)),
	sound("boom", 55, art.Death("gunship"), art.Death("lancer"), art.Event(wire.EventDied)),
	sound("hurt", 50, art.Event(wire.EventDamaged)),
	sound("pickup", 35,
		art.Event("up-standard"), art.Event("up-spread"), art.Event("up-laser"), art.Event("up-homing"),
		art.Event("up-speed"), art.Event("up-pod"), art.Event("up-bomb"), art.Event("up-repair")),
	sound("victory", 55, art.Won),
}

func music(name string) *art.Music {
	return &art.Music{Name: name, File: "assets/theme-" + name + ".wav", Volume: 35 * fixed.Percent}
}

func sound(name string, percent fixed.Ratio, on ...art.Cue) *art.Sound {
	return &art.Sound{Name: name, File: "assets/" + name + ".wav", Volume: percent * fixed.Percent, On: on}
}
