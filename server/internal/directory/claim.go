package directory

import (
	"context"
	"errors"

	"github.com/nats-io/nats.go/jetstream"
)

// A claim is what a member knows of a code that it holds, is asking about, or
// has yet to remove from the store.
type claim struct {
	turn chan struct{} // has a token while the store is being asked

	// The rest is guarded by the member's lock.

	holds   int
	ours    bool     // as far as this node knows
	proven  *session // the one in which the store said so
	written bool     // the store may name this node
}

var errSettling = errors.New("the nodes are still registering")

func (m *member) Claim(code string) (Home, error) {
	home, err := m.resolve(code, m.hold(code, false), true)
	if !home.Here {
		m.Release(code)
	}
	return home, err
}

func (m *member) Find(code string) (Home, error) {
	defer m.Release(code)
	return m.resolve(code, m.hold(code, false), false)
}

func (m *member) Hold(code string) { m.hold(code, true) }

func (m *member) hold(code string, assume bool) *claim {
	m.mu.Lock()
	defer m.mu.Unlock()
	c := m.claims[code]
	if c == nil {
		c = &claim{turn: make(chan struct{}, 1)}
		m.claims[code] = c
	}
	c.holds++
	if c.holds == 1 && assume {
		c.ours = true
		m.postpone(code)
	}
	return c
}

func (m *member) Release(code string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	c := m.claims[code]
	c.holds--
	if c.holds > 0 {
		return
	}
	c.ours, c.proven = false, nil
	if c.written {
		m.postpone(code)
	} else {
		delete(m.claims, code)
		delete(m.pending, code)
	}
}

// resolve answers for a code that the caller holds. A code that was this
// node's stays so for as long as the store cannot say otherwise.
func (m *member) resolve(code string, c *claim, take bool) (Home, error) {
	home, err := Home{}, errNoSession
	if s := m.current(); s != nil {
		home, err = s.settle(code, c, take)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if err != nil && c.ours {
		return Home{Here: true}, nil
	}
	return home, err
}

// settle finds a held code's home. It writes the claim if the code is free and
// take is set, or if the node had it before this session.
func (s *session) settle(code string, c *claim, take bool) (Home, error) {
	ctx, cancel := context.WithTimeout(s.ctx, timeout)
	defer cancel()
	select {
	case c.turn <- struct{}{}:
		defer func() { <-c.turn }()
	case <-ctx.Done():
		return Home{}, ctx.Err()
	}
	m := s.member
	m.mu.Lock()
	ours, proven := c.ours, c.proven == s
	m.mu.Unlock()

	for !proven {
		sure := s.sure() // before reading, or a claim restored in between would be missed
		other, revision, err := s.rival(ctx, code)
		if other.ID != "" || errors.Is(err, errUnreadable) {
			if ours {
				m.Log.Warn("a room's code has a new home, where newcomers are sent", "room", code, "home", other.Address)
			}
			m.locked(func() { c.ours = false })
			return Home{Node: other}, err
		}
		switch {
		case err != nil:
			return Home{}, err
		case !ours && (!sure || !s.sure()):
			return Home{}, errSettling
		case !ours && !take:
			return Home{}, ErrNoHome
		}
		// A claim that already names this node is written again. That defeats
		// a rival who saw the node's key missing, and is about to take over.
		m.locked(func() { c.written = true })
		_, err = s.kv.Update(ctx, s.member.roomKey(code), encode(roomValue{format, m.id}), revision)
		if err != nil && !errors.Is(err, jetstream.ErrKeyRevisionMismatch) {
			return Home{}, err
		}
		proven = err == nil
	}
	m.locked(func() { c.ours, c.proven = true, s })
	return Home{Here: true}, nil
}

// rival returns the other living node that has claimed a code, if there is one,
// and the claim's revision. The claim must be read before the node.
func (s *session) rival(ctx context.Context, code string) (other Node, revision uint64, err error) {
	value, revision, err := s.get(ctx, s.member.roomKey(code))
	if err != nil {
		return Node{}, 0, err
	}
	id, err := decodeRoom(value)
	if id != "" && id != s.member.id {
		other, err = s.living(ctx, id)
	}
	if errors.Is(err, errUnreadable) {
		s.complain(err)
	}
	return other, revision, err
}

// living returns a node, or the zero Node if it is dead. Only the store may say that.
func (s *session) living(ctx context.Context, id string) (Node, error) {
	if node, ok := s.roster.find(id, s.lease); ok {
		return node, nil
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	value, _, err := s.get(ctx, nodePrefix+id)
	if err != nil || len(value) == 0 {
		return Node{}, err
	}
	return decodeNode(nodePrefix+id, value)
}
