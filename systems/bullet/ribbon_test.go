package bullet_test

import (
	"fmt"
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems/bullet"
)

var silk = &bullet.Kind{Name: "silk", Size: fixed.Pixels(20, 20), Radius: 5 * fixed.Pixel, Speed: 300 * pps, Ribbon: 2 * fixed.Second}

// arc has flown for 3 s, round three quarters of a circle of 191 px about (900, 500).
// It began at the top, so its body is the lower half.
func arc(t *testing.T, speed int) gt.Arena {
	a := gt.New(t, 1, "ship.size = [4, 4]", silk)
	a.SetSpeed(speed)
	silk.Fire(a.Engine(), ecs.Entity{}, fixed.Pixels(900, 309), wire.Course{Heading: fixed.Right, Turn: 90 * fixed.Degree})
	a.Run(180 * 100 / speed)
	return a
}

func TestARibbonHurtsAlongItsCurveAndNowhereElse(t *testing.T) {
	for _, speed := range []int{50, 100, 200} {
		for _, c := range []struct {
			angle  fixed.Angle
			radius fixed.Length
			health int
		}{{10, 191, 80}, {90, 191, 80}, {135, 191, 80}, {90, 170, 100}, {90, 212, 100}, {90, 0, 100}, {-10, 191, 100}, {200, 191, 100}} {
			a := arc(t, speed)
			a.Player(1).Pos = fixed.Pixels(900, 498).Add((c.angle * fixed.Degree).Vec(c.radius * fixed.Pixel))
			a.Step()
			gt.Equal(t, fmt.Sprintf("at %d%%, the health at %d° and %d px", speed, c.angle, c.radius), a.Player(1).Health, c.health)
		}
	}
}

func TestARibbonPassesThroughAShipAndHurtsTwiceASecond(t *testing.T) {
	a := gt.New(t, 1, "", silk)
	e := fire(a, silk, ecs.Entity{}, 200, 115, fixed.Left)
	a.Run(80) // the head has left the field
	gt.Equal(t, "the health", a.Player(1).Health, 40)
	a.Run(70)
	gt.Equal(t, "it is there while its tail is", a.Has(e), true)
	a.Run(20)
	gt.Equal(t, "it is there when its tail has left", a.Has(e), false)
}

func TestABlastClearsARibbonByAnyPart(t *testing.T) {
	a := arc(t, 100)
	gt.Equal(t, "those cleared within the curve", a.Game.ClearBullets(fixed.Pixels(900, 500), 150*fixed.Pixel), 0)
	gt.Equal(t, "those cleared on it", a.Game.ClearBullets(fixed.Pixels(900, 691), 20*fixed.Pixel), 1)
}

func TestAClientWorksOutWhereTheHeadHasBeen(t *testing.T) {
	a := gt.New(t, 1, "", silk)
	e, _ := silk.Fire(a.Engine(), ecs.Entity{}, fixed.Pixels(900, 309), wire.Course{Turn: 90 * fixed.Degree, Accel: 50 * pps})
	way := []fixed.Vec{fixed.Pixels(900, 309)}
	for range 150 {
		a.Step()
		if at := a.Game.Body.Get(e).Center(); at != way[len(way)-1] {
			way = append(way, at)
		}
		seen, points := a.All("silk")[0], 0
		for _, at := range seen.Ribbon(&a.Rules().Catalogue().Kinds[seen.Kind]) {
			points++
			gt.Equal(t, "a point", at, way[len(way)-points])
		}
		gt.Equal(t, "the points", points, min(len(way), 120))
	}
}

func TestMistakesInARibbonAreNamed(t *testing.T) {
	for want, k := range map[string]*bullet.Kind{
		"Ribbon must be": {Name: "silk", Ribbon: 4 * fixed.Second},
		"Friendly":       {Name: "silk", Ribbon: fixed.Second, Friendly: true},
		"Pierce":         {Name: "silk", Ribbon: fixed.Second, Pierce: 1},
	} {
		_, err := game.NewRules(k)
		gt.Says(t, err, "silk", want)
	}
}
