package client

import (
	"fmt"

	"github.com/sortie-engine/sortie/internal/limit"
	"github.com/sortie-engine/sortie/internal/net/proto"
)

// PrepareChoice answers a question, by its name and the title of a card. A view's
// Readings.Offers lists what the player is being asked, and Readings.Options what
// the host can set. An answer that is wrong or late gets a Notice. One that is
// given during a break is delivered once, after it.
func (c *Client) PrepareChoice(question, answer string) error {
	if len(question) > limit.NameLength || len(answer) > limit.TextLength {
		return fmt.Errorf("a question's name has at most %d bytes, and an answer %d", limit.NameLength, limit.TextLength)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.outbox.full() {
		return fmt.Errorf("%d requests are waiting for the server already; answer again later", maxWaiting)
	}
	c.outbox.waiting = append(c.outbox.waiting, &proto.Choose{Question: question, Answer: answer})
	return nil
}
