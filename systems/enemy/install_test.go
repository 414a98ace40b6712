package enemy_test

import (
	"testing"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems/enemy"
)

func TestMistakesNameTheKindAndTheField(t *testing.T) {
	type (
		plain   = enemy.Kind[none]
		pointer struct{ Target *int }
		float   struct{ Gain float64 }
		hidden  struct {
			gap int `tune:"gap"`
		}
		clash struct {
			Pace fixed.Speed `tune:"speed"`
		}
	)
	looks := func(l enemy.Look) ecs.Plugin { return kind(func(k *plain) { k.Looks = []enemy.Look{l} }) }
	for want, plugin := range map[string]ecs.Plugin{
		`two plugins have the Name "basic"`:                                  kind(func(k *plain) { k.Name = "basic" }),
		`plugin "ship": kind "ship": two kinds have that Name`:               kind(func(k *plain) { k.Name = "ship" }),
		`the Name "My Enemy" must be`:                                        kind(func(k *plain) { k.Name = "My Enemy" }),
		`plugin "mine": field Health: it is 0, and must be`:                  kind(func(k *plain) { k.Health = 0 }),
		`plugin "mine": field Weight: it is -1`:                              kind(func(k *plain) { k.Weight = -1 }),
		`plugin "mine": its ShotEvery is far shorter`:                        kind(func(k *plain) { k.ShotEvery = 2 }),
		`plugin "mine": its Size is under a pixel`:                           kind(func(k *plain) { k.Size = fixed.Vec{X: 40, Y: 40} }),
		`kind "mine": it has 0 Looks`:                                        kind(func(k *plain) { k.Looks = nil }),
		`kind "mine": in Looks[0], the Shape "blob"`:                         looks(enemy.Look{Shape: "blob"}),
		`kind "mine": in Looks[0], the Color 0x1000000`:                      looks(enemy.Look{Shape: "box", Color: 1 << 24}),
		`kind "mine": in Looks[0], row 2 of the Sprite has 1`:                looks(enemy.Look{Sprite: []string{"##", "#"}}),
		`kind "mine": in Looks[0], row 1 of the Sprite has a char`:           looks(enemy.Look{Sprite: []string{"#x#"}}),
		`plugin "mine": enemy_test.pointer.Target is a *int`:                 kind(func(*enemy.Kind[pointer]) {}),
		`plugin "mine": enemy_test.float.Gain is a float64`:                  kind(func(*enemy.Kind[float]) {}),
		`plugin "mine": field gap: only an exported field`:                   kind(func(k *enemy.Kind[hidden]) { k.State.gap = 1 }),
		`plugin "mine": field Pace: the tuning key enemy.mine.speed clashes`: kind(func(*enemy.Kind[clash]) {}),
	} {
		_, err := game.NewRules(plugin)
		gt.Says(t, err, want)
	}
}

func TestAKindsNumbersAndStateAreTuned(t *testing.T) {
	type state struct {
		Reach fixed.Length `tune:"reach"`
	}
	k := kind(func(k *enemy.Kind[state]) { k.State.Reach = px })
	a := gt.New(t, 0, "[enemy.mine]\nspeed = 240\nhealth = 9\nsize = [100, 20]\nreach = 2.5", k)
	e := a.Spawn("mine", 1000, 500)
	a.Run(60)
	gt.Equal(t, "the body", *a.Enemy(e).Body, components.Body{Pos: fixed.Pixels(760, 500), Step: fixed.Pixels(-4, 0), Size: fixed.Pixels(100, 20)})
	gt.Equal(t, "the health", a.Enemy(e).Health, 9)
	gt.Equal(t, "the reach", enemy.StateOf[state](a.Enemy(e)).Reach, px*5/2)
	gt.Equal(t, "the declared reach", k.State.Reach, px)
}
