package stage_test

import (
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/server/game"
	. "github.com/sortie-engine/sortie/systems/script"
	"github.com/sortie-engine/sortie/systems/stage"
)

func start(t *testing.T, first int, stages ...Step) gt.Arena {
	t.Helper()
	design := &game.Design{Name: "test", Plugins: []ecs.Plugin{&stage.Campaign{Name: "stages", Stages: stages}}}
	return gt.From(t, gt.Rules(t, "", design), game.Options{Wave: first}, 2)
}

var rocks = Seq(Spawn(gt.Rock, At(fixed.Pixels(900, 900))), Until(Cleared))

func TestStagesFollowOneAnotherAndTheLastWins(t *testing.T) {
	a := start(t, 0, rocks, Wait(fixed.Second))
	a.Run(1200)
	gt.Equal(t, "the stage while its rock lives", a.Wave(), 1)
	a.Game.DamageShip(a.Player(2), 100, nil)
	for e := range a.Game.Flight.All() {
		a.Game.Damage(e, 30, 1)
	}
	a.Run(60)
	gt.Equal(t, "the stage", a.Wave(), 2)
	gt.Equal(t, "the dead player is back", a.Alive(2), true)
	gt.Equal(t, "over", a.Over(), false)
	a.Run(2)
	gt.Equal(t, "over and won", a.Over() && a.Won(), true)
}

func TestAMatchStartsAtAnyStageAndCanBeLost(t *testing.T) {
	a := start(t, 2, rocks, Seq(Wait(fixed.Second), stage.Lose))
	a.Run(70)
	gt.Equal(t, "the first stage's rocks", len(a.All("rock")), 0)
	gt.Equal(t, "over and not won", a.Over() && !a.Won(), true)
}

func TestAWaveHoldsTheNextBackUntilItsScriptEnds(t *testing.T) {
	wave := &stage.Wave{Name: "calm", Number: 3, Script: Wait(30 * fixed.Second)}
	a := gt.From(t, gt.Rules(t, "", wave), game.Options{Wave: 3, Invulnerable: true}, 1)
	a.Run(1800)
	gt.Equal(t, "the wave", a.Wave(), 3)
	gt.Equal(t, "the entities", len(a.Snapshot(nil)), 1)
	a.Run(2)
	gt.Equal(t, "the wave after", a.Wave(), 4)
}
