package splitter_test

import (
	"slices"
	"testing"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/examples/splitter"
	"github.com/sortie-engine/sortie/systems/enemy/enemytest"
)

func TestIsSound(t *testing.T) { enemytest.Check(t, splitter.Kind) }

func TestBreaksIntoAFanOfShards(t *testing.T) {
	for tuning, want := range map[string][]fixed.Angle{
		"": {150, 180, 210},
		"[enemy.splitter]\nshards = 2\napart = 90": {135, 225},
		"[enemy.splitter]\nshards = 0":             nil,
	} {
		a := enemytest.NewWith(t, enemytest.Options{Tuning: tuning}, splitter.Kind)
		e := a.Spawn("splitter", fixed.Pixels(1000, 500))
		center := a.Enemy(e).Center()
		a.Hit(e, 45)
		var degrees []fixed.Angle
		for _, entity := range a.All("shard") {
			shard := a.Enemy(entity)
			degrees = append(degrees, (shard.Velocity.Angle()+fixed.Degree/2)/fixed.Degree)
			if shard.Center() != center {
				t.Errorf("a shard starts at %v, want %v", shard.Center(), center)
			}
		}
		if !slices.Equal(degrees, want) {
			t.Errorf("with %q the shards fly at %v degrees, want %v", tuning, degrees, want)
		}
	}
}

func TestEscapesWhole(t *testing.T) {
	a := enemytest.New(t, splitter.Kind)
	e := a.Spawn("splitter", fixed.Pixels(50, 500))
	a.RunUntil(2*fixed.Second, func() bool { return !a.Alive(e) })
	if n := len(a.All("shard")); n != 0 {
		t.Errorf("it left %d shards", n)
	}
}
