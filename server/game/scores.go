package game

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/systems/choice"
)

// BestScores declares a game's table of best scores. A row is one match that was
// won or lost, with the team's score and the players' names, which anyone who
// may join can read. It changes nothing in play, so replays do not depend on it.
type BestScores struct {
	// By lists the options, such as a difficulty, whose values each get a table of
	// their own. With none there is one table.
	By []*choice.Option
	// Rows is how many matches each table keeps: 10 if zero, and at most 100. All
	// tables together have at most 2,000.
	Rows int

	_ struct{}
}

const defaultScoreRows, maxScoreRows, maxAllScoreRows = 10, 100, 2000

// BestScores returns what the game's Design declares, with Rows filled in, or
// nil if it has no table. It is shared: do not change it.
func (r *Rules) BestScores() *BestScores { return r.scores }

// complete returns a checked copy. plugins are the game's.
func (b *BestScores) complete(plugins []ecs.Plugin) (*BestScores, error) {
	if b == nil {
		return nil, nil
	}
	b = &BestScores{By: slices.Clone(b.By), Rows: cmp.Or(b.Rows, defaultScoreRows)}
	if b.Rows < 1 || b.Rows > maxScoreRows {
		return nil, fmt.Errorf("it has %d Rows, and must have 1 to %d", b.Rows, maxScoreRows)
	}
	options, rows := rules.Among[*choice.Option](plugins), b.Rows
	for i, o := range b.By {
		switch {
		case o == nil:
			return nil, fmt.Errorf("its By[%d] is nil", i)
		case !slices.Contains(options, o):
			return nil, fmt.Errorf("the option %q is not among the game's Plugins", o.Name)
		case slices.Index(b.By, o) != i:
			return nil, fmt.Errorf("the option %q is listed twice", o.Name)
		}
		if rows *= len(o.Values); rows > maxAllScoreRows {
			return nil, fmt.Errorf("the tables would have more than %d rows together: lower Rows, or keep them By fewer options", maxAllScoreRows)
		}
	}
	return b, nil
}
