package sim

import (
	"testing"

	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/internal/gametest/quiz"
	"github.com/sortie-engine/sortie/server/game"
)

func TestPilotsPickCardsAndContinue(t *testing.T) {
	o := Options{Rules: gt.Rules(t, "", quiz.New()), Players: 1, Speed: game.NormalSpeed, Ticks: 600}
	o.Game.Choices = "difficulty=Easy,stage=The <b>cave"
	r, err := Batch(t.Context(), o, 30, 1, func() {})
	gt.Must(t, err)
	// The three cards score 1, 2 and 3.
	if r.Won != 30 || r.Score < 45 || r.Score > 75 || r.Survival[0].Wave != 2 {
		t.Errorf("the report is %+v", r)
	}
}
