package bullet_test

import (
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems/bullet"
)

const pps = fixed.PixelPerSecond

func fire(a gt.Arena, k *bullet.Kind, from ecs.Entity, x, y int, heading fixed.Angle) ecs.Entity {
	e, _ := k.Fire(a.Engine(), from, fixed.Pixels(x, y), wire.Course{Heading: heading})
	return e
}

func TestAPlainKindHurtsAndHitsAsACircle(t *testing.T) {
	ball := &bullet.Kind{Name: "ball", Size: fixed.Pixels(40, 40)}
	a := gt.New(t, 1, "", ball) // the ship's box ends at (164, 130)
	corner, _ := ball.Fire(a.Engine(), ecs.Entity{}, fixed.Pixels(164+16, 130+16), wire.Course{Speed: 1})
	a.Run(2)
	gt.Equal(t, "the bullet off the corner flies on", a.Has(corner), true)
	fire(a, ball, ecs.Entity{}, 300, 130+19, fixed.Left)
	a.Run(60)
	gt.Equal(t, "the health", a.Player(1).Health, 80)
}

func TestAFriendlyBulletPiercesAndScores(t *testing.T) {
	spear := &bullet.Kind{Name: "spear", Friendly: true, Pierce: 1, Speed: 900 * pps}
	a := gt.New(t, 1, "bullet.spear.damage = 30", spear)
	for x := range 3 {
		a.Spawn("rock", 400+100*x, 480)
	}
	fire(a, spear, a.Player(1).Entity, 200, 500, fixed.Right)
	a.Run(60)
	gt.Equal(t, "the rocks left", len(a.All("rock")), 1)
	gt.Equal(t, "the score", a.Player(1).Score, 14)
}

func TestOnlyAKindWithHealthIsShotDown(t *testing.T) {
	for health, left := range map[int]int{0: 1, 15: 0, 16: 1} {
		mine := &bullet.Kind{Name: "mine", Health: health}
		a := gt.New(t, 1, "", mine)
		fire(a, mine, ecs.Entity{}, 900, 504, fixed.Left)
		a.PlayerMissile(1, fixed.Pixels(700, 500), 600*pps)
		a.Run(30)
		gt.Equal(t, "the mines left", len(a.All("mine")), left)
	}
}

func TestABulletEndsWhollyOutOrAtItsAge(t *testing.T) {
	for name, c := range map[string]struct {
		kind    bullet.Kind
		x       int
		heading fixed.Angle
		ticks   int
	}{
		"out to the left": {bullet.Kind{}, 100, fixed.Left, 22},
		"in from outside": {bullet.Kind{}, 2100, fixed.Left, 422},
		"out by a margin": {bullet.Kind{Margin: 200 * fixed.Pixel}, 1900, fixed.Right, 46},
		"at its lifetime": {bullet.Kind{Lifetime: fixed.Second}, 900, fixed.Left, 60},
	} {
		c.kind.Name = "ball"
		a := gt.New(t, 1, "", &c.kind)
		a.Run(1)
		e, ticks := fire(a, &c.kind, ecs.Entity{}, c.x, 500, c.heading), 0
		for ; a.Has(e); ticks++ {
			a.Run(1)
		}
		gt.Equal(t, name+": the ticks", ticks, c.ticks)
	}
}

func TestAKindThatIsNotInTheGameIsNamed(t *testing.T) {
	defer func() {
		err, _ := recover().(error)
		gt.Says(t, err, `"stray" is not in the game`, "Needs")
	}()
	fire(gt.New(t, 1, ""), &bullet.Kind{Name: "stray"}, ecs.Entity{}, 0, 0, fixed.Left)
}

func TestMistakesInAKindAreNamed(t *testing.T) {
	_, err := game.NewRules(&bullet.Kind{Name: "ball", Damage: -1})
	gt.Says(t, err, "ball", "Damage")
	_, err = game.NewRules(&bullet.Beam{Name: "ray", Looks: gt.Box})
	gt.Says(t, err, "ray", "Looks must be two")
}
