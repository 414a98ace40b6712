// Package splitter is an enemy that breaks into shards when it is killed.
package splitter

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/systems/enemy"
)

type state struct {
	Shards int         `tune:"shards" help:"pieces that it breaks into" min:"0" max:"16"`
	Apart  fixed.Angle `tune:"apart" help:"angle between the flights of two shards" min:"0" max:"90"`
}

// Kind is the plugin. It brings Shard with it.
var Kind = &enemy.Kind[state]{
	Name: "splitter", Health: 45, Speed: 90 * fixed.PixelPerSecond, Score: 150, FromWave: 3, Weight: 15, MaxAlive: 3,
	Needs: []ecs.Plugin{Shard},
	Size:  fixed.Pixels(56, 56),
	Looks: []enemy.Look{{Color: 0xe0a458, Sprite: []string{
		".....++++.....",
		"...++###-++...",
		"..+#####o##+..",
		".+##-##o####+.",
		".+#--##o##-#-.",
		"+#####oo##--#-",
		"+-oo#oooo####-",
		"+##ooooooo###-",
		"+#####oo#oo##-",
		".+##-####-#o-.",
		".+#--#####-o-.",
		"..-###--###-..",
		"...--####--...",
		".....----.....",
	}}},
	State: state{Shards: 3, Apart: 30 * fixed.Degree},
	Move: func(e enemy.Enemy, _ *state) {
		e.Angle = e.Phase + (40 * fixed.Degree).Over(e.Age)
	},
	Died: func(e enemy.Enemy, s *state) {
		heading := fixed.Left - s.Apart*fixed.Angle(s.Shards-1)/2
		for range s.Shards {
			if shard, ok := e.Spawn(Shard.Name, e.Center()); ok {
				shard.Velocity, shard.Angle = heading.Velocity(shard.Speed()), heading-fixed.Left
			}
			heading += s.Apart
		}
	},
}

// Shard is a piece of a splitter. It has no Weight, so no wave draws it, and no
// hooks, so it flies straight.
var Shard = &enemy.Kind[struct{}]{
	Name: "shard", Health: 10, Speed: 260 * fixed.PixelPerSecond, Score: 50,
	Size: fixed.Pixels(24, 24), Unclamped: true,
	Looks: []enemy.Look{{Color: 0xe0a458, Sprite: []string{
		".....+..",
		"...++#+.",
		".++###-.",
		"oo#o###-",
		".-##o##-",
		"..--##-.",
		"....-#-.",
		".....-..",
	}}},
}
