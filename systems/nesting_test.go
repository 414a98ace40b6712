package systems_test

import (
	"fmt"
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/systems/enemy"
)

type twin struct{ Other ecs.Entity }

func panicOf(f func()) (err error) {
	defer func() { err = fmt.Errorf("%v", recover()) }()
	f()
	return nil
}

func TestHooksThatCallEachOtherWithoutEndPanicAndNameTheirKinds(t *testing.T) {
	mirror := func(name string) *enemy.Kind[twin] {
		return &enemy.Kind[twin]{Name: name, Health: 30, Looks: gt.Box, Hit: func(e enemy.Enemy, s *twin, hit enemy.Hit) int {
			e.Game().Damage(s.Other, hit.Damage, hit.Player)
			return hit.Damage
		}}
	}
	a := gt.New(t, 0, "", mirror("castor"), mirror("pollux"))
	castor, pollux := a.Spawn("castor", 500, 500), a.Spawn("pollux", 900, 500)
	enemy.StateOf[twin](a.Enemy(castor)).Other, enemy.StateOf[twin](a.Enemy(pollux)).Other = pollux, castor
	a.PlayerMissile(0, fixed.Pixels(510, 510), 0)
	gt.Says(t, panicOf(a.Step), `kind "castor" and "pollux" call each other without end`)
}

func TestAChainOfDeathsAsLongAsTheEntityLimitIsNoLoop(t *testing.T) {
	a := gt.New(t, 0, "", &enemy.Kind[twin]{Name: "mine", Health: 1, Looks: gt.Box, Died: func(e enemy.Enemy, s *twin) {
		e.Game().Damage(s.Other, 1, 0)
	}})
	var last ecs.Entity
	for range 9996 {
		e := a.Spawn("mine", 500, 500)
		enemy.StateOf[twin](a.Enemy(e)).Other, last = last, e
	}
	a.Game.Damage(last, 1, 0)
	gt.Equal(t, "the mines left", a.Game.Kind("mine").Count(), 0)
}
