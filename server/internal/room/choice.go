package room

import (
	"fmt"

	"github.com/sortie-engine/sortie/internal/net/proto"
)

// choose passes a player's answer to the world. Only the host sets options.
func (r *Room) choose(m *member, c *proto.Choose) error {
	world := r.match.world
	if _, isOption := world.Choices()[c.Question]; !isOption {
		return world.Choose(m.Player, c.Question, c.Answer)
	}
	if host := r.seats.host(); m.Player != host {
		return fmt.Errorf("only the host can set the %s: ask %s", c.Question, r.seats.name(host))
	}
	return world.Choose(0, c.Question, c.Answer)
}

// rechosen says whether the host has changed an option since the world was made.
// A world's options are fixed, so the match then needs a new one.
func (m *match) rechosen() bool { return m.world.NextChoices() != m.world.Options().Choices }
