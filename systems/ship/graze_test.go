package ship_test

import (
	"fmt"
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems/bullet"
	"github.com/sortie-engine/sortie/systems/ship"
)

var (
	mote = &bullet.Kind{Name: "mote", Size: fixed.Pixels(10, 10)}
	silk = &bullet.Kind{Name: "silk", Size: fixed.Pixels(10, 10), Ribbon: 2 * fixed.Second}
)

func grazing(t *testing.T) gt.Arena {
	a := gt.New(t, 2, "", &ship.Graze{Radius: 60 * fixed.Pixel, Score: 1}, mote, silk)
	center(a, 1, fixed.Pixels(500, 500))
	center(a, 2, fixed.Pixels(500, 580))
	return a
}

func pass(a gt.Arena, k *bullet.Kind, y int, speed fixed.Speed) {
	k.Fire(a.Engine(), ecs.Entity{}, fixed.Pixels(700, y), wire.Course{Heading: fixed.Left, Speed: speed * fixed.PixelPerSecond})
}

func scores(a gt.Arena) string { return fmt.Sprint(a.Player(1).Score, a.Player(2).Score) }

func TestABulletIsGrazedOnceByEachShipThatItPasses(t *testing.T) {
	for _, c := range []struct {
		y     int
		speed fixed.Speed
		want  string
	}{{540, 200, "1 1"}, {436, 200, "1 0"}, {434, 200, "0 0"}, {540, 20_000, "1 1"}} {
		a, heard := grazing(t), 0
		pass(a, mote, c.y, c.speed)
		for range 120 {
			a.Step()
			for _, e := range a.Events() {
				if e.Name == "graze" {
					heard += int(e.Value)
				}
			}
		}
		gt.Equal(t, fmt.Sprintf("the scores for %+v", c), scores(a), c.want)
		gt.Equal(t, "the grazes that clients hear of", heard, a.Player(1).Score+a.Player(2).Score)
	}
}

func TestAGrazeIsRememberedAcrossASaveAndAReturn(t *testing.T) {
	a := grazing(t)
	a.EnemyMissile(500, 450)
	a.Step()
	center(a, 1, fixed.Pixels(100, 100))
	a.Step()
	save, err := a.Save(nil)
	gt.Must(t, err)
	b := grazing(t)
	_, err = b.Load(save)
	gt.Must(t, err)
	center(b, 1, fixed.Pixels(500, 500))
	center(b, 2, fixed.Pixels(500, 410))
	b.Run(5)
	gt.Equal(t, "the scores", scores(b), "1 1")
}

func TestARibbonIsGrazedAlongItsLengthButNotUnderProtection(t *testing.T) {
	a := grazing(t)
	first, _ := ship.Get(a.Engine(), 1)
	first.Protect(1500 * fixed.Millisecond)
	pass(a, silk, 450, 300)
	a.Run(85) // the head is 200 px past
	gt.Equal(t, "the scores under protection", scores(a), "0 0")
	a.Run(60)
	gt.Equal(t, "the scores", scores(a), "1 0")
}

// BenchmarkGraze times a tick of 2,000 bullets and four ships, without graze and with it.
func BenchmarkGraze(b *testing.B) {
	for name, plugins := range map[string][]ecs.Plugin{"without": {mote}, "with": {mote, &ship.Graze{}}} {
		b.Run(name, func(b *testing.B) {
			a := gt.New(b, 4, "bullet.mote.lifetime = 86400\nbullet.mote.damage = 0", plugins...)
			for i := range 4 { // spread over the back third of the field
				center(a, i+1, fixed.Pixels(200+150*i, 150+260*i))
			}
			for i := range 2000 {
				mote.Fire(a.Engine(), ecs.Entity{}, fixed.Pixels(20+i%50*38, 20+i/50*26), wire.Course{Speed: 1})
			}
			for b.Loop() {
				a.Step()
			}
		})
	}
}
