package game_test

import (
	"strings"
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems/choice"
)

func TestMistakesInBestScoresAreNamed(t *testing.T) {
	level := &choice.Option{Name: "level", Values: strings.Split("abcdefghijklmnopqrstu", "")}
	for want, declared := range map[string]*game.BestScores{
		"it has 101 Rows":                 {Rows: 101},
		"By[1] is nil":                    {By: []*choice.Option{level, nil}},
		`"level" is listed twice`:         {By: []*choice.Option{level, level}},
		`"other" is not among the game's`: {By: []*choice.Option{{Name: "other"}}},
		"more than 2000 rows":             {By: []*choice.Option{level}, Rows: 100},
	} {
		_, err := game.NewRules(&game.Design{Name: "contest", Plugins: []ecs.Plugin{level}, BestScores: declared})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
