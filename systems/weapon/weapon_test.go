package weapon_test

import (
	"fmt"
	"testing"

	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/bullet"
	"github.com/sortie-engine/sortie/systems/script"
	"github.com/sortie-engine/sortie/systems/ship"
	"github.com/sortie-engine/sortie/systems/weapon"
)

const ms = fixed.Millisecond

var (
	pellet = &bullet.Kind{Name: "pellet", Friendly: true, Damage: 8, Speed: 600 * fixed.PixelPerSecond}
	surge  = &bullet.Kind{Name: "surge", Friendly: true, Damage: 50}
	nova   = &bullet.Kind{Name: "nova", Friendly: true, Damage: 250, Pierce: 9}

	spread = &weapon.Kind{
		Name: "spread",
		Levels: []weapon.Level{
			{Every: 400 * ms, Volley: weapon.Fan(pellet, 3, 30*fixed.Degree)},
			{Every: 200 * ms, Volley: weapon.Abreast(pellet, 2, 20*fixed.Pixel)},
		},
		Charges:      []weapon.Charge{{After: 600 * ms, Volley: weapon.One(surge)}, {After: 2200 * ms, Volley: weapon.One(nova)}},
		ChargeButton: ship.Button{Key: wire.Button1, Label: "Charge"},
	}
	seeker = &weapon.Kind{
		Name: "seeker", Levels: []weapon.Level{{Every: 700 * ms, Volley: weapon.One(surge), Script: script.Home(180 * fixed.Degree)}},
	}
)

func armed(t *testing.T, k *weapon.Kind, tuning string) gt.Arena {
	return gt.New(t, 1, tuning, spread, seeker, &ship.Gear[struct{}]{Name: "start", Born: func(s ship.Ship, _ *struct{}) { k.Arm(s, 1) }})
}

func pilot(a gt.Arena) ship.Ship {
	s, _ := ship.Get(a.Engine(), 1)
	return s
}

// hold holds keys for some ticks, and returns how many of each kind were fired.
func hold(a gt.Arena, keys wire.Keys, ticks int) string {
	fired := map[string]int{}
	a.Hold(1, keys)
	for range ticks {
		a.Step()
		for _, shot := range gt.Events[systems.ShotFired](a) {
			fired[shot.Kind.Name()]++
		}
	}
	return fmt.Sprint(fired)
}

func TestAVolleyLeavesTheNoseAsClientsAreTold(t *testing.T) {
	a := armed(t, spread, "")
	hold(a, wire.Shoot, 1)
	var told wire.Volley
	catalogue := a.Rules().Catalogue()
	for _, w := range catalogue.Weapons {
		if w.Name == "spread" {
			told = w.Levels[0]
		}
	}
	for i, shot := range gt.Events[systems.ShotFired](a) {
		body := a.Game.Body.Get(shot.Shot)
		gt.Equal(t, "the centre", body.Center(), fixed.Pixels(164, 115))
		gt.Equal(t, "the offset", body.Pos.Sub(a.Player(1).Pos), told.Shots[i].Offset)
		gt.Equal(t, "the course", *a.Game.Course.Get(shot.Shot), told.Shots[i].Course)
		gt.Equal(t, "the heading", told.Shots[i].Course.Heading, fixed.Angle(i-1)*15*fixed.Degree)
	}
	gt.Equal(t, "the shots", len(a.All("pellet")), 3)
}

func TestLevelsRiseToTheLastAndAnotherWeaponStartsAgain(t *testing.T) {
	a := armed(t, spread, "weapon.spread.level2.every = 0.1\n")
	gt.Equal(t, "level 1's shots", hold(a, wire.Shoot, 120), "map[pellet:15]")
	spread.Give(pilot(a))
	spread.Give(pilot(a))
	_, level := weapon.Of(pilot(a))
	gt.Equal(t, "the level", level, 2)
	hold(a, 0, 18)
	gt.Equal(t, "level 2's shots", hold(a, wire.Shoot, 60), "map[pellet:20]")

	seeker.Give(pilot(a))
	gt.Equal(t, "the shots during the notice", hold(a, wire.Shoot, 17), "map[pellet:6]")
	gt.Equal(t, "the shots after it", hold(a, wire.Shoot, 10), "map[surge:1]")
	weapon.Disarm(pilot(a))
	gt.Equal(t, "the shots when disarmed", hold(a, wire.Shoot, 40), "map[player-missile:1]")
}

func TestLettingGoFiresTheStrongestChargeThatIsReady(t *testing.T) {
	for ticks, want := range map[int]string{35: "map[]", 36: "map[surge:1]", 131: "map[surge:1]", 132: "map[nova:1]", 500: "map[nova:1]"} {
		a := armed(t, spread, "")
		gt.Equal(t, "the shots while charging", hold(a, wire.Button1|wire.Shoot, ticks), "map[]")
		gt.Equal(t, "the charge", weapon.Charged(pilot(a)), min(fixed.One*fixed.Ratio(ticks)/132, fixed.One))
		gt.Equal(t, fmt.Sprint("the shots after ", ticks), hold(a, 0, 5), want)
	}
}

func TestAHomingShotScoresOffItsLine(t *testing.T) {
	a := armed(t, seeker, "")
	a.Spawn("rock", 600, 600)
	hold(a, wire.Shoot, 1)
	hold(a, 0, 240)
	gt.Equal(t, "the score", a.Player(1).Score, 7)
}

func TestFiringAllocatesNothing(t *testing.T) {
	a := armed(t, spread, "")
	hold(a, wire.Shoot, 600)
	gt.Equal(t, "the allocations", testing.AllocsPerRun(5, func() { a.Run(60) }), 0)
}

func TestMistakesInAWeaponAreNamed(t *testing.T) {
	level := func(every fixed.Duration, volley []weapon.Shot) []weapon.Level {
		return []weapon.Level{{Every: every, Volley: volley}}
	}
	for want, k := range map[string]weapon.Kind{
		"must have a level":        {},
		"300 * fixed.Millisecond":  {Levels: level(30, weapon.One(pellet))},
		"has 0 shots":              {Levels: level(fixed.Second, nil)},
		"a Bullet that is Friendl": {Levels: level(fixed.Second, weapon.One(&bullet.Kind{Name: "hostile"}))},
		"Course.Heading is -15":    {Levels: level(fixed.Second, weapon.Fan(pellet, 3, 30))},
		"Offset.Y is -6":           {Levels: level(fixed.Second, weapon.Abreast(pellet, 2, 12))},
		"and a ChargeButton":       {Levels: spread.Levels, Charges: spread.Charges},
		"the charge before it": {
			Levels: spread.Levels, Charges: []weapon.Charge{spread.Charges[1], spread.Charges[0]}, ChargeButton: spread.ChargeButton,
		},
	} {
		k.Name = "faulty"
		_, err := game.NewRules(&k)
		gt.Says(t, err, `"faulty"`, want)
	}
}
