package stage_test

import (
	"testing"

	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems/enemy"
	. "github.com/sortie-engine/sortie/systems/script"
	"github.com/sortie-engine/sortie/systems/ship"
	"github.com/sortie-engine/sortie/systems/stage"
)

var (
	tyrant = &enemy.Kind[struct{}]{Name: "tyrant", Boss: "Tyrant", Health: 15, Score: 1000, Looks: gt.Box}
	duel   = &stage.Campaign{Name: "duel", Stages: []Step{
		Seq(Wait(100*fixed.Millisecond), Spawn(tyrant, At(fixed.Pixels(1000, 500))), Until(Cleared)),
	}}
	medal = &ship.Pickup{Name: "medal", Looks: gt.Box, Taken: func(ship.Ship) {}}
)

func TestBulletsNeverTakeTheRoomOfAnythingElse(t *testing.T) {
	for version, room := range map[int]bool{2: false, 3: true} {
		a := gt.At(t, version, 1, "game.entity_limit = 100", duel, medal)
		for a.Has(a.EnemyMissile(900, 900)) {
			continue
		}
		a.Game.Schedule(a.Game.Kind("rock"), fixed.Pixels(500, 800), fixed.Millisecond)
		a.Run(20)
		_, dropped := medal.Drop(a.Engine(), fixed.Pixels(900, 300))
		gt.Equal(t, "a pick-up being dropped", dropped, room)
		gt.Equal(t, "the boss being there", len(a.All("tyrant")) == 1, room)
		gt.Equal(t, "the scheduled enemy being there", len(a.All("rock")) == 1, room)
		gt.Equal(t, "the match being won", a.Won(), !room)
	}
}

func TestAFullWorldHasRoomForABossAndForShots(t *testing.T) {
	a := gt.At(t, 3, 1, "game.entity_limit = 3000", duel)
	for a.Has(a.EnemyMissile(900, 900)) {
		continue
	}
	a.Step()
	for a.Has(a.Spawn("rock", 900, 900)) {
		continue
	}
	a.Hold(1, wire.Shoot)
	a.Run(20)
	gt.Equal(t, "the rocks", len(a.All("rock")), 3000-4-1) // less the seats and the stage's actor
	gt.Equal(t, "the bosses", len(a.All("tyrant")), 1)
	gt.Equal(t, "the shots", len(a.All("player-missile")), 2)
	gt.Equal(t, "another bullet being fired", a.Has(a.EnemyMissile(900, 900)), false)
}

func TestTheLastShipDyingWithTheBossLosesForGood(t *testing.T) {
	for version, won := range map[int]bool{2: true, 3: false} {
		a := gt.At(t, version, 1, "", duel)
		a.Run(20)
		a.Player(1).Health = 20
		a.EnemyMissile(110, 110)
		a.PlayerMissile(1, fixed.Pixels(1000, 500), 0)
		a.Step()
		gt.Equal(t, "over and won at once", [2]bool{a.Over(), a.Won()}, [2]bool{true, false})
		a.Run(5)
		gt.Equal(t, "won a little later", a.Won(), won)
		gt.Equal(t, "the score", a.Player(1).Score, 1000)
	}
}

func TestNothingUndoesAnEnding(t *testing.T) {
	for name, end := range map[string]func(gt.Arena){
		"all die":               func(a gt.Arena) { a.Player(2).Health = 0 },
		"the last alive leaves": func(a gt.Arena) { gt.Must(t, a.RemovePlayer(2)) },
	} {
		a := gt.At(t, 3, 2, "", duel)
		a.Run(20)
		a.Player(1).Health = 0
		end(a)
		gt.Must(t, a.AddPlayerAs(3, 3))
		a.PlayerMissile(3, fixed.Pixels(1000, 500), 0)
		a.Run(5)
		gt.Equal(t, name+": over and won", [2]bool{a.Over(), a.Won()}, [2]bool{true, false})
		gt.Equal(t, name+": the points of a kill after the end", a.Player(3).Score, 0)
	}
}

func TestAWinnerIsNotHurtAndNoWaveFollows(t *testing.T) {
	a := gt.At(t, 3, 1, "")
	a.Step()
	a.Game.Win()
	a.Game.SetNextWave(0)
	a.EnemyMissile(110, 110)
	a.Run(2)
	gt.Equal(t, "the health", a.Player(1).Health, 100)
	gt.Equal(t, "the wave", a.Wave(), 1)
}
