package enemytest

import (
	"testing"

	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/systems/choice"
	. "github.com/sortie-engine/sortie/systems/script"
	"github.com/sortie-engine/sortie/systems/stage"
)

func TestEachValueOfAnOptionIsPlayed(t *testing.T) {
	level := &choice.Option{Name: "level", Values: []string{"Easy", "Hard"}}
	fault := Call(func(Actor) { panic("too hard") })
	_, err := tryWaves(gt.Rules(t, "", &stage.Campaign{Name: "trip", Stages: []Step{By(level, Wait(fixed.Second), fault)}}), nil)
	gt.Says(t, err, "too hard", "level=Hard")
}
