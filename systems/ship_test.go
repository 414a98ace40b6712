package systems_test

import (
	"testing"

	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
)

const (
	px  = fixed.Pixel
	pps = fixed.PixelPerSecond
)

func TestANewcomerStartsAt100By100TimesTheID(t *testing.T) {
	a := gt.New(t, 4, "")
	for id := wire.PlayerID(1); id <= 4; id++ {
		s := a.Player(id)
		gt.Equal(t, "the start", s.Pos, fixed.Pixels(100, 100*int(id)))
		gt.Equal(t, "the size", s.Size, fixed.Pixels(64, 30))
		gt.Equal(t, "the health", s.Health, 100)
		gt.Equal(t, "the skin", s.Look, 1)
	}
}

func TestSixtyFourShipsSpreadOverTheField(t *testing.T) {
	starts := map[fixed.Vec]bool{}
	for _, s := range gt.New(t, 64, "game.seats = 64").Game.Ships() {
		starts[s.Pos] = true
		if s.Pos.X%(100*px) != 0 || s.Pos.Y%(100*px) != 0 || s.Pos.Y > 1050*px {
			t.Errorf("player %d starts at %v", s.Player, s.Pos)
		}
	}
	gt.Equal(t, "different starts", len(starts), 64)
}

func TestANewcomerInheritsNothing(t *testing.T) {
	a := gt.New(t, 1, "")
	fresh, _ := a.Ship(1)
	gt.Must(t, a.SetSkin(1, 5))
	gt.Must(t, a.ApplyKeys(1, wire.Shoot|wire.Right, 900))
	a.Step()
	a.Player(1).Score, a.Player(1).Health = 500, 20
	rock := a.Spawn("rock", 300, 100)
	a.Enemy(rock).Health = 1

	gt.Must(t, a.RemovePlayer(1))
	_, err := a.AddPlayer(7)
	gt.Must(t, err)
	a.Run(30)
	heir, _ := a.Ship(1)
	gt.Equal(t, "the entity being the same", heir.Entity == fresh.Entity, false)
	heir.Entity = fresh.Entity
	gt.Equal(t, "the rock surviving the old missile", a.Has(rock), false)
	gt.Equal(t, "the heir's ship", heir, fresh)
	_, sequenced := a.LastSeq(1)
	gt.Equal(t, "having a sequence number", sequenced, false)
}

func TestTheDeadCannotMoveFireOrBeHit(t *testing.T) {
	a := gt.New(t, 2, "")
	a.Player(1).Health = 0
	a.Hold(1, wire.Right|wire.Shoot)
	missile := a.EnemyMissile(110, 110)
	a.Spawn("rock", 100, 100)
	a.Step()
	gt.Equal(t, "the position", a.Player(1).Pos, fixed.Pixels(100, 100))
	gt.Equal(t, "shots", len(a.All("player-missile")), 0)
	gt.Equal(t, "the missile passing through", a.Has(missile), true)
	gt.Equal(t, "events", len(a.Events()), 0)
	nearest, _ := a.Game.NearestShip(fixed.Pixels(100, 100))
	gt.Equal(t, "the tracked player", nearest.Player, 2)
	_, touching := a.Game.ShipTouching(a.Game.Body.Get(missile))
	gt.Equal(t, "touching", touching, false)
}

func TestTheDeadReturnWithTheNextWaveIfATeamMateLives(t *testing.T) {
	for _, c := range []struct {
		tuning     string
		mate, want int
	}{{"", 40, 100}, {"ship.revive = false", 40, 0}, {"", 0, 0}} {
		a := gt.From(t, gt.Rules(t, c.tuning), game.Options{}, 2)
		a.Player(1).Health, a.Player(1).Pos, a.Player(1).Score = 0, fixed.Pixels(700, 700), 250
		a.Player(2).Health = c.mate
		a.Run(359)
		gt.Equal(t, "the health before the wave", a.Player(1).Health, 0)
		a.Step()
		gt.Equal(t, "the health", a.Player(1).Health, c.want)
		gt.Equal(t, "being back at the start", a.Player(1).Pos == fixed.Pixels(100, 100), c.want > 0)
		gt.Equal(t, "the score", a.Player(1).Score, 250)
		gt.Equal(t, "the team-mate's health", a.Player(2).Health, c.mate)
		gt.Equal(t, "the game being over", a.Over(), c.mate == 0)
	}
	gt.Equal(t, "an empty game being over", gt.New(t, 0, "").Over(), false)
}

func TestOfTwoShipsAsNearTheLowerIDIsNearest(t *testing.T) {
	a := gt.New(t, 3, "")
	for y, want := range map[int]wire.PlayerID{165: 1, 166: 2, 265: 2, 266: 3} {
		s, _ := a.Game.NearestShip(fixed.Pixels(900, y))
		gt.Equal(t, "the nearest player", s.Player, want)
	}
}
