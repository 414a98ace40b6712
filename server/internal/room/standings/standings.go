// Package standings keeps a match's table of scores, for a room and for a
// replay alike. A world forgets a player who leaves, and the table does not.
package standings

import (
	"cmp"
	"slices"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/result"
)

// maxLeavers is how many of those who left have a row of their own. The rest
// share one, so that the total stays right.
const maxLeavers = 64

// A Table is plain data. Its zero value is that of a new match.
type Table struct {
	Outcome wire.Outcome
	Wave    int
	Seated  []wire.Standing // as of the last Update
	Left    []Leaver
	Others  int // the points of leavers who have no row
}

// A Leaver is the row of a player who has left.
type Leaver struct {
	wire.Standing
	// Subject is their join token's sub, which only the result has.
	Subject string `json:",omitempty"`
	// Unlisted says that they left with no points, so that clients are not shown them.
	Unlisted bool `json:",omitempty"`
}

// Names gives the name of the player who has a number now, or "".
type Names func(wire.PlayerID) string

// Clone returns a table that shares nothing with t.
func (t *Table) Clone() Table {
	clone := *t
	clone.Seated, clone.Left = slices.Clone(t.Seated), slices.Clone(t.Left)
	return clone
}

// Update reads the scores from the world, unless the match has ended.
func (t *Table) Update(world *game.World, names Names) {
	if t.Outcome != wire.Undecided {
		return
	}
	t.Wave, t.Seated = world.Wave(), t.Seated[:0]
	for _, endpoint := range world.Endpoints() {
		id, _ := world.PlayerOf(endpoint)
		ship, _ := world.Ship(id)
		name := cmp.Or(names(id), proto.DefaultName(id))
		t.Seated = append(t.Seated, wire.Standing{Player: id, Name: name, Skin: ship.Skin, Score: ship.Score})
	}
}

// Leave keeps the points of a player who is about to be removed from the world.
func (t *Table) Leave(world *game.World, names Names, id wire.PlayerID, subject string) {
	t.Update(world, names)
	at := slices.IndexFunc(t.Seated, func(row wire.Standing) bool { return row.Player == id })
	if at < 0 { // they came after the end
		return
	}
	row := t.Seated[at]
	t.Seated = slices.Delete(t.Seated, at, at+1)
	row.Player = 0
	t.Left = append(t.Left, Leaver{row, subject, row.Score == 0 && t.Outcome == wire.Undecided})
	slices.SortStableFunc(t.Left, func(a, b Leaver) int { return cmp.Compare(b.Score, a.Score) })
	if len(t.Left) > maxLeavers {
		t.Others += t.Left[maxLeavers].Score
		t.Left = t.Left[:maxLeavers]
	}
}

// End fixes the scores and the outcome. Only the first call counts.
func (t *Table) End(world *game.World, names Names) {
	t.Update(world, names)
	switch {
	case t.Outcome != wire.Undecided:
	case world.Won():
		t.Outcome = wire.Won
	case world.Over():
		t.Outcome = wire.Lost
	default:
		t.Outcome = wire.Stopped
	}
}

// Standings returns the table as clients see it.
func (t *Table) Standings(match uint32) wire.Standings {
	rows := slices.Concat(t.Seated)
	for _, leaver := range t.Left {
		if !leaver.Unlisted {
			rows = append(rows, leaver.Standing)
		}
	}
	slices.SortStableFunc(rows, func(a, b wire.Standing) int { return cmp.Compare(b.Score, a.Score) })
	if t.Others != 0 {
		rows = append(rows, wire.Standing{Name: "Others", Skin: 1, Score: t.Others})
	}
	return wire.Standings{Match: match, Outcome: t.Outcome, Wave: t.Wave, Rows: rows}
}

// Players returns the table as a result has it. subjects gives the sub of each who is seated.
func (t *Table) Players(subjects func(wire.PlayerID) string) []result.Player {
	players := []result.Player{}
	for _, row := range t.Seated {
		players = append(players, result.Player{Name: row.Name, Sub: subjects(row.Player), Score: row.Score})
	}
	for _, row := range t.Left {
		players = append(players, result.Player{Name: row.Name, Sub: row.Subject, Score: row.Score, Left: true})
	}
	slices.SortStableFunc(players, func(a, b result.Player) int { return cmp.Compare(b.Score, a.Score) })
	return players
}
