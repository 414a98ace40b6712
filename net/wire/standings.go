package wire

// An Outcome is how a match ended.
type Outcome uint8

// The outcomes. Later servers may give others.
const (
	Undecided Outcome = iota // it has not ended
	Lost                     // every ship was down at once
	Won                      // the game declared a victory
	Stopped                  // its room closed, or its replay ran out
)

// Standings are a match's table of scores.
type Standings struct {
	// Match counts a room's matches, from 1. It is 0 in a replay file.
	Match   uint32
	Outcome Outcome
	Wave    int
	// Rows has every player who is seated, and those who left with points. The best is first.
	Rows []Standing
}

// A Standing is one player's row in the standings.
type Standing struct {
	// Player is 0 for one who has left, since another may have that number now.
	Player PlayerID
	Name   string
	Skin   int
	Score  int
}

// Total returns the team's score.
func (s Standings) Total() (total int) {
	for _, row := range s.Rows {
		total += row.Score
	}
	return total
}
