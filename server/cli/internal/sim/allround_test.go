package sim

import (
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/enemy"
	"github.com/sortie-engine/sortie/systems/script"
	"github.com/sortie-engine/sortie/systems/ship"
)

func TestPilotsShootAllRound(t *testing.T) {
	post := &enemy.Kind[struct{}]{Name: "post", Health: 1, Score: 1, Size: fixed.Pixels(90, 90), Looks: gt.Box, Script: script.Wait(100 * fixed.Second)}
	corners := everyTick("corners", func(w *ecs.World, g *systems.Game) func(*ecs.Rand) {
		return func(*ecs.Rand) {
			if n := int(w.Tick()); n <= 4 {
				g.Kind("post").Spawn(fixed.Pixels(500+n%2*800, 200+n/3*600))
				g.Ships()[0].Pos = fixed.Pixels(930, 530)
			}
		}
	}, post)
	for name, controls := range map[string]ship.Controls{"aim": ship.TwinStick, "turning": {Turn: 120 * fixed.Degree, Accel: 300 * fixed.PixelPerSecond}} {
		for _, forward := range []fixed.Angle{fixed.Right, fixed.Up} {
			o := trial(t, "", &game.Design{Name: "round", Forward: forward, Controls: controls}, corners)
			gt.Equal(t, "the posts shot by "+name, batch(t, o, 1, 1).Score, 4)
		}
	}
}
