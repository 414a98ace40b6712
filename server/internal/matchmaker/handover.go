package matchmaker

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/server/internal/directory"
)

// releaseWait is the most that a room stands still for its last write.
const releaseWait = 2 * time.Second

// heirs returns the other nodes that could take up this one's rooms.
func (m *Matchmaker) heirs() []directory.Node {
	rules := m.setup().JoinKey
	return slices.DeleteFunc(m.peers(), func(n directory.Node) bool { return !hasSpace(&n) || n.Setup.JoinKey != rules })
}

// A HandOver releases a stopping server's rooms, and spreads their players over
// the other nodes. The first of a room's players to arrive there has it taken up.
type HandOver struct {
	m *Matchmaker

	mu sync.Mutex
	// expected is how many players each node, by its id, will have once those who were sent there have arrived.
	expected map[string]int
}

// NewHandOver returns one. Call Drain first.
func (m *Matchmaker) NewHandOver() *HandOver { return &HandOver{m: m, expected: map[string]int{}} }

// Release stops a room and gives up its claim. It calls stored with the node that the
// players are about to be sent to, or with nil if they are to come back to this
// address. After an error the room plays on.
func (h *HandOver) Release(ctx context.Context, l *Listing, stored func(heir *proto.Redirect)) error {
	m := h.m
	if err := wait(ctx, l.claim.Flush); err != nil { // so that no room stands still for a store that is slow
		return err
	}
	heirs := m.heirs()
	return l.HandOver(func() (*proto.Redirect, error) {
		if err := wait(ctx, l.claim.Release); err != nil {
			return nil, err
		}
		m.mu.Lock()
		players, codes := l.players, []string{l.Code}
		for _, subject := range l.subjects {
			codes = append(codes, subjectCode(subject))
		}
		m.remove(l)
		m.mu.Unlock()
		m.directory.Withdraw(codes...)
		heir := h.choose(heirs, l, players)
		stored(heir)
		return heir, nil
	})
}

func wait(ctx context.Context, f func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, releaseWait)
	defer cancel()
	return f(ctx)
}

// choose returns the lightest node, and counts a room's players in there.
func (h *HandOver) choose(nodes []directory.Node, l *Listing, players int) *proto.Redirect {
	h.mu.Lock()
	defer h.mu.Unlock()
	for i := range nodes {
		if n, expected := &nodes[i], h.expected[nodes[i].ID]; expected > n.Players.Now {
			n.Load, n.Players.Now = n.Load*expected/max(n.Players.Now, 1), expected
		}
	}
	n := lightest(nodes, weightOf, func(n *directory.Node) bool { return !l.Lockstep || !n.NoLockstep })
	if n == nil {
		return nil
	}
	h.expected[n.ID] = n.Players.Now + players
	return redirect(n)
}
