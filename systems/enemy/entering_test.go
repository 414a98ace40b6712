package enemy_test

import (
	"testing"

	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/systems/enemy"
	"github.com/sortie-engine/sortie/systems/script"
)

func TestAnEnemyBornBehindTheFieldMayComeIn(t *testing.T) {
	const speed = 300 * fixed.PixelPerSecond
	for name, kind := range map[string]enemy.Kind[struct{}]{
		"by its Move": {Speed: speed, Move: func(e enemy.Enemy, _ *struct{}) {
			e.Velocity = e.Toward(fixed.Pixels(1000, 500)).Velocity(speed)
		}},
		"by its Script":     {Speed: speed, Script: script.MoveTo(fixed.Pixels(1000, 500), 2*fixed.Second)},
		"after a slow turn": {Script: script.Seq(script.Steer(script.Speed(speed), script.Turn(180*fixed.Degree, fixed.Second)))},
	} {
		kind.Name, kind.Health, kind.Looks = "chaser", 10, gt.Box
		for version, lives := range map[int]bool{2: name == "after a slow turn", 3: true} {
			a := gt.At(t, version, 0, "", &kind)
			e := a.Spawn("chaser", -100, 500)
			a.Run(120)
			gt.Equal(t, name+": being on the field", a.Has(e) && a.Enemy(e).OnScreen(), lives)
		}
	}
}

func TestAnEnemyBornBehindTheFieldStillLeaves(t *testing.T) {
	a := gt.New(t, 0, "")
	away, back := a.Spawn("rock", -100, 500), a.Spawn("rock", -100, 500)
	a.Enemy(away).Velocity.X, a.Enemy(back).Velocity.X = -600*fixed.PixelPerSecond, 600*fixed.PixelPerSecond
	a.Run(10)
	a.Enemy(back).Velocity.X *= -1
	a.Run(5)
	gt.Equal(t, "the one that came in and went out being alive", a.Has(back), false)
	gt.Equal(t, "the other being alive within the margin", a.Has(away), true)
	a.Run(80)
	gt.Equal(t, "the other being alive beyond it", a.Has(away), false)
}
