package solo

import (
	"cmp"
	"encoding/json"
	"sync"

	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/internal/results/scores"
	"github.com/sortie-engine/sortie/server/result"
)

// bestScores ranks results as a server does. The page stores the tables, and sends them with each question.
type bestScores struct {
	declared *game.BestScores

	mu      sync.Mutex
	results []*result.Result // that the page has not been given yet
}

// newBestScores gives a game that declares no table one all the same, since only its player sees it.
func newBestScores(rules *game.Rules) *bestScores {
	return &bestScores{declared: cmp.Or(rules.BestScores(), &game.BestScores{Rows: 10})}
}

func (b *bestScores) report(r *result.Result, filed func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if scores.Ranks(b.declared, r) {
		b.results = append(b.results, r)
	}
	filed()
}

// answer adds the new results to what the page has stored. It returns, in JSON, the
// view to show, and the text to store if that has changed.
func (b *bestScores) answer(stored []byte) []byte {
	b.mu.Lock()
	defer b.mu.Unlock()
	tables, err := scores.Decode(stored)
	var keep []byte
	for _, r := range b.results {
		if tables.Add(b.declared, r) {
			keep = tables.Encode()
		}
	}
	if err != nil && json.Valid(stored) { // a later release's, so this visit's scores last only as long as it does
		keep = nil
	} else {
		b.results = nil
	}
	text, _ := json.Marshal(map[string]any{"view": tables.View(b.declared), "keep": string(keep)}) // of plain data
	return text
}
