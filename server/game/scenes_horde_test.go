package game_test

import (
	"strings"
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/systems/enemy"
	"github.com/sortie-engine/sortie/systems/script"
	"github.com/sortie-engine/sortie/systems/terrain"
)

// hordeScene has chasers that keep apart, among pillars, under the ships' fire and
// that of 1,000 missiles more. One that dies is born again anywhere. There is no
// camera, so all of them are published.
var hordeScene = scene{name: "horde-10k", enemies: 10_000, missiles: 1000, speed: 600 * pps, size: fixed.Pixels(6000, 4200), plugins: []ecs.Plugin{
	&enemy.Kind[struct{}]{
		Name: "grunt", Health: 30, Looks: gt.Box, Size: fixed.Pixels(24, 24), Speed: 120 * pps, Spacing: 28 * px, Script: script.Chase(),
	},
	&terrain.Map{Name: "pillars", Rows: pillars(100, 70)},
}}

// pillars returns a map with one of 2 by 3 tiles in every 10 by 10.
func pillars(columns, rows int) (lines []string) {
	for row := range rows {
		if lines = append(lines, ""); row%10 >= 7 {
			lines[row] = strings.Repeat("......##..", columns/10)
		}
	}
	return lines
}

// A horde is the engine with grunts in place of the built-in enemies.
type horde struct{ *engine }

func (h horde) addEnemy(_ int, pos fixed.Vec) { h.world.Game.Kind("grunt").Spawn(pos) }

func (h horde) census() (enemies, missiles, hits int) {
	_, missiles, hits = h.engine.census()
	return h.world.Game.Kind("grunt").Count(), missiles, hits
}

func benchmarkHorde(b *testing.B) {
	hordeScene.measure(b, horde{newEngine(b, hordeScene)}, 1200) // by when most have joined the crowd
}
