package game_test

import (
	"fmt"
	"sync"
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
)

// play runs a minute of two players who weave and fire, and returns the hash.
func play(t *testing.T, rules *game.Rules, o game.Options) uint64 {
	a := gt.From(t, rules, o, 2)
	for second := range 60 {
		a.Hold(1, wire.Shoot|wire.Up<<(second/4%2))
		a.Hold(2, wire.Shoot|wire.Up<<(second%4))
		a.Run(60)
	}
	return a.Hash()
}

func TestTheSameSeedGivesTheSameHashAndAnotherAnother(t *testing.T) {
	rules := gt.Rules(t, "")
	// Replays rely on this value, on every CPU. If it must change, raise RulesVersion.
	const want = 0x65ba1e971f660f49
	var group sync.WaitGroup
	for range 4 { // worlds share their rules
		group.Go(func() { gt.Equal(t, "the hash", play(t, rules, game.Options{Seed: 1}), want) })
	}
	group.Wait()
	gt.Equal(t, "another seed giving the same", play(t, rules, game.Options{Seed: 2}) == want, false)
}

func TestSpeedIsClampedTo50And200(t *testing.T) {
	a := gt.New(t, 0, "")
	gt.Equal(t, "the first speed", a.Speed(), 100)
	for set, want := range map[int]int{-1: 50, 49: 50, 50: 50, 137: 137, 200: 200, 201: 200} {
		a.SetSpeed(set)
		gt.Equal(t, "the speed", a.Speed(), want)
		gt.Equal(t, "the multiplier", a.SpeedMultiplier(), fixed.Ratio(want)*fixed.Percent)
	}
}

func TestAStageCanBeSteppedAlone(t *testing.T) {
	for i, stage := range []ecs.Stage{ecs.Players, ecs.Missiles, ecs.Enemies, ecs.Waves, ecs.Collisions} {
		a := gt.From(t, gt.Rules(t, ""), game.Options{Wave: 1}, 1)
		a.Hold(1, wire.Right)
		missile, basic := a.PlayerMissile(1, fixed.Pixels(500, 500), pps), a.Spawn("basic", 900, 900)
		a.EnemyMissile(110, 110)
		a.StepStages(stage)
		var want [5]bool
		want[i] = true
		gt.Equal(t, "what changed in "+stage.String(), [5]bool{
			a.Player(1).Pos.X != 100*px, a.Game.Body.Get(missile).Pos.X != 500*px, a.Enemy(basic).Age != 0,
			a.Wave() != 0, a.Player(1).Health != 100,
		}, want)
		gt.Equal(t, "the tick", a.Tick(), 1)
	}
}

func TestSnapshotAppendsWhatPlayersSee(t *testing.T) {
	a := gt.New(t, 2, "")
	gt.Must(t, a.RemovePlayer(1))
	a.Player(2).Score = 350
	a.Game.Schedule(nil, fixed.Vec{}, fixed.Second) // not born yet
	ship := wire.Entity{ID: 2, Look: 1, Pos: fixed.Pixels(100, 200), Health: 100, Values: [4]int32{wire.ShipPlayer: 2, wire.ShipScore: 350}}
	ship.Size, ship.Hitbox = fixed.Pixels(64, 30), fixed.Pixels(64, 30)
	gt.Equal(t, "the snapshot", fmt.Sprint(a.Snapshot([]wire.Entity{{ID: 9}})), fmt.Sprint([]wire.Entity{{ID: 9}, ship}))
}

func TestBadOptionsAreRefused(t *testing.T) {
	for want, o := range map[string]game.Options{
		`no kind "ship" to spawn: choose from basic, tracker, zigzag, fast, bomber`: {Spawn: "ship"},
		"the first wave is -1": {Wave: -1},
	} {
		_, err := game.New(gt.Rules(t, ""), o)
		gt.Says(t, err, want)
	}
}
