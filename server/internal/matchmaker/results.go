package matchmaker

import (
	"github.com/sortie-engine/sortie/server/internal/directory"
	"github.com/sortie-engine/sortie/server/internal/room"
	"github.com/sortie-engine/sortie/server/internal/store/keeper"
	"github.com/sortie-engine/sortie/server/result"
)

// A Poster is given results, as a room's Options.Report is.
type Poster func(r *result.Result, filed func())

// PostResults says where the results of matches go. Call it before placing anyone.
func (m *Matchmaker) PostResults(post Poster) { m.post = post }

// reporter holds a room's results back until it is sure that their matches have no
// other end. A node that has been cut off may end a match that goes on elsewhere.
func (m *Matchmaker) reporter(claim *keeper.Claim) Poster {
	if claim == nil || m.post == nil {
		return m.post
	}
	return func(r *result.Result, filed func()) { claim.AfterStored(func() { m.post(r, filed) }) }
}

// Expired posts the results of a stored room that nobody came back to.
func (m *Matchmaker) Expired(s *keeper.Stored, data []byte) {
	// A process that has only lost the store still runs the room.
	h, holds := s.Holder()
	if holds && (h.ID == m.directory.ID() || h.Address != "" && h.Address != m.address && m.reach.answers(directory.Node{ID: h.ID, Address: h.Address, Pin: h.Pin})) {
		return
	}
	for _, r := range room.LeftOver(data) {
		m.post(r, func() {})
	}
}
