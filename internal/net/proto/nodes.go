package proto

import (
	"time"

	"github.com/sortie-engine/sortie/internal/net/pack"
)

// ResumeFor is how long a client keeps asking for its seat, and how long a room
// that has been taken from the store waits for its players.
const ResumeFor = 10 * time.Minute

// MaxNodes is the most that Nodes may name.
const MaxNodes = 8

// Nodes names other nodes of a cluster, where a client may ask for its room if
// this one dies. It replaces the last such message.
type Nodes struct{ Others []Redirect }

// Encode implements Message.
func (m *Nodes) Encode(w *pack.Writer) {
	begin(w, typeNodes, 1)
	w.Array(len(m.Others))
	for _, n := range m.Others {
		w.Array(2)
		w.String(n.Address, n.Pin)
	}
}

func (m *Nodes) decode(l *pack.List) {
	l.Need(1)
	for others := l.List(MaxNodes); others.Len() > 0; {
		var n Redirect
		e := others.List(maxElements)
		n.decode(&e)
		e.End()
		m.Others = append(m.Others, n)
	}
}
