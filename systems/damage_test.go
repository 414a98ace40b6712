package systems_test

import (
	"testing"

	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems"
)

func TestAnEnemyLoses15AndAKillScoresForTheOwner(t *testing.T) {
	a := gt.New(t, 2, "")
	rock := a.Spawn("rock", 170, 200)
	fire := func() {
		_, err := a.Fire(2)
		gt.Must(t, err)
		a.Step()
	}
	fire()
	gt.Equal(t, "the health", a.Enemy(rock).Health, 15)
	gt.Equal(t, "the score for a hit", a.Player(2).Score, 0)
	fire()
	gt.Equal(t, "the scores", [2]int{a.Player(1).Score, a.Player(2).Score}, [2]int{0, 7})
	kind, center := a.Game.Kind("rock"), fixed.Pixels(190, 220)
	gt.Equal(t, "the event", gt.Events[systems.EnemyDestroyed](a)[0],
		systems.EnemyDestroyed{Enemy: rock, Kind: kind, Center: center, Killed: true, Player: 2})
	gt.Equal(t, "the clients' event", a.Events()[0],
		wire.Event{Name: "destroyed", Tick: 2, Entity: rock.ID(), Kind: kind.Index(), Player: 2, Pos: center, Value: 7})
}

func TestAPlayerLoses20AtEverySpeedAndStopsAt0(t *testing.T) {
	for _, speed := range []int{50, 100, 200} {
		a := gt.New(t, 1, "ship.health = 25")
		a.SetSpeed(speed)
		for deaths, amount := range []int{20, 5} {
			a.EnemyMissile(110, 110)
			a.Step()
			damage := gt.Events[systems.PlayerDamaged](a)
			gt.Equal(t, "the damage", len(damage) == 1 && damage[0].Player == 1 && damage[0].Amount == amount, true)
			gt.Equal(t, "deaths", len(gt.Events[systems.PlayerDied](a)), deaths)
		}
		gt.Equal(t, "the health", a.Player(1).Health, 0)
		gt.Equal(t, "the clients' last event", a.Events()[1].Name, "died")
		a.Step()
		gt.Equal(t, "the next tick's events", len(a.Events())+len(gt.Events[systems.PlayerDied](a)), 0)
	}
}

func TestInvulnerableShipsTakeNoDamage(t *testing.T) {
	a := gt.From(t, gt.Rules(t, ""), game.Options{Invulnerable: true}, 1)
	missile := a.EnemyMissile(110, 110)
	a.Step()
	gt.Equal(t, "the health", a.Player(1).Health, 100)
	gt.Equal(t, "the missile being left", a.Has(missile), false)
}

func TestHealStopsAtFullHealthAndRaisesNoDead(t *testing.T) {
	a := gt.New(t, 1, "")
	for _, c := range [][3]int{{50, 25, 25}, {90, 25, 10}, {0, 25, 0}, {50, -5, 0}} {
		a.Player(1).Health = c[0]
		gt.Equal(t, "the gain", a.Game.Heal(a.Player(1), c[1]), c[2])
		gt.Equal(t, "the health", a.Player(1).Health, c[0]+c[2])
	}
}
