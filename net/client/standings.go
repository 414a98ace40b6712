package client

import (
	"cmp"
	"slices"

	"github.com/sortie-engine/sortie/net/wire"
)

// Standings returns the match's table of scores as it is now, with the points
// of those who have left. It still answers after the client has ended. The
// final table also comes as Data, which is the way to wait for it.
func (c *Client) Standings() wire.Standings {
	c.mu.Lock()
	defer c.mu.Unlock()
	var sent wire.Standings
	if c.standings.Match == c.match {
		sent = c.standings
		sent.Rows = slices.Clone(sent.Rows)
	}
	if sent.Outcome != wire.Undecided {
		return sent
	}
	now := wire.Standings{Match: c.match, Wave: c.room.Wave}
	ships := View{Catalogue: c.catalogue}
	if c.started() { // the newest view has none under OmitEntities
		ships.Entities = c.world.Entities(nil, c.clock.tick)
	}
	for _, seat := range c.room.Seats {
		ship, _ := ships.Ship(seat.Player)
		now.Rows = append(now.Rows, wire.Standing{Player: seat.Player, Name: seat.Name, Skin: seat.Skin, Score: int(ship.Score())})
	}
	now.Rows = append(now.Rows, slices.DeleteFunc(sent.Rows, func(row wire.Standing) bool { return row.Player != 0 })...)
	slices.SortStableFunc(now.Rows, func(a, b wire.Standing) int { return cmp.Compare(b.Score, a.Score) })
	return now
}

func (c *Client) onStandings(s wire.Standings) {
	known := c.standings.Match == s.Match && c.standings.Outcome != wire.Undecided
	c.standings = s
	if s.Outcome != wire.Undecided && !known {
		s.Rows = slices.Clone(s.Rows)
		c.pushData(s)
	}
}
