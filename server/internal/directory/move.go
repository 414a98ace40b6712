package directory

import (
	"context"
	"fmt"
)

// Rooms move between nodes in requests on the subject sortie.move.ID of the
// receiver. Each is a line of JSON, and then a part of the parcel. The answer is
// empty, or says why not.
//
// The sender alone decides whether a room has moved, once the receiver has
// answered for the whole parcel. The receiver starts it only when it hears of
// that: by a commit, or from a player who was sent on. So whichever message is
// lost, the room runs in one place.
const (
	moveFormat  = 1
	movePrefix  = "sortie.move."
	maxIncoming = 512 << 20 // bytes of parcels that have come in part
)

type moveHeader struct {
	Format int    `json:"format"`
	From   string `json:"from"`
	Code   string `json:"code"`
	Commit bool   `json:"commit,omitempty"`
	Offset int    `json:"offset,omitempty"`
	Size   int    `json:"size,omitempty"`
}

// A Mover is a Directory that can carry rooms to other nodes.
type Mover interface {
	// Offer returns nil once a node holds a room's parcel, ready to start it.
	Offer(to Node, code string, parcel []byte) error
	// Commit tells the node, if it can, that the room is now its own.
	Commit(to Node, code string)
	// Cede stops counting a held code as this node's. Its claim stays, so that
	// the code is never free, until the heir takes it over.
	Cede(code string)
	// Inherit is Hold, for a code that the node with an id has ceded.
	Inherit(code, from string)
}

// A Receiver takes the rooms that other nodes hand over.
type Receiver interface {
	Offered(from, code string, parcel []byte) error
	Committed(from, code string)
}

// A Refusal is a node's answer that it will not take a room.
type Refusal string

func (r Refusal) Error() string { return string(r) }

func (m *member) Offer(to Node, code string, parcel []byte) error {
	s := m.current()
	if s == nil {
		return errNoSession
	}
	h, part := moveHeader{Format: moveFormat, From: m.id, Code: code, Size: len(parcel)}, max(int(s.conn.MaxPayload())-256, 1)
	for ; h.Offset < len(parcel); h.Offset += part {
		if err := s.request(to, h, parcel[h.Offset:min(h.Offset+part, len(parcel))]); err != nil {
			return err
		}
	}
	return nil
}

func (m *member) Commit(to Node, code string) {
	if s := m.current(); s != nil {
		_ = s.conn.Publish(movePrefix+to.ID, moveMessage(moveHeader{Format: moveFormat, From: m.id, Code: code, Commit: true}, nil)) // players will tell it too
	}
}

func moveMessage(h moveHeader, part []byte) []byte { return append(append(encode(h), '\n'), part...) }

func (s *session) request(to Node, h moveHeader, part []byte) error {
	ctx, cancel := context.WithTimeout(s.ctx, timeout)
	defer cancel()
	answer, err := s.conn.RequestWithContext(ctx, movePrefix+to.ID, moveMessage(h, part))
	if err == nil && len(answer.Data) > 0 {
		return Refusal(fmt.Sprintf("%.300s", answer.Data))
	}
	return err
}

func (m *member) Cede(code string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if c := m.claims[code]; c != nil {
		c.ours, c.proven, c.written, c.giver = false, nil, false, ""
	}
}

func (m *member) Inherit(code, from string) {
	c := m.hold(code, false)
	m.mu.Lock()
	defer m.mu.Unlock()
	c.ours, c.giver = true, from
	m.postpone(code)
}
