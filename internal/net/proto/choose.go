package proto

import (
	"github.com/sortie-engine/sortie/internal/limit"
	"github.com/sortie-engine/sortie/internal/net/pack"
)

// Choose answers a question: an offer with a card's title, or an option with a value.
type Choose struct{ Question, Answer string }

// Encode implements Message.
func (m *Choose) Encode(w *pack.Writer) { begin(w, typeChoose, 2); w.String(m.Question, m.Answer) }

func (m *Choose) decode(l *pack.List) {
	l.Need(2)
	m.Question, m.Answer = l.String(limit.NameLength), l.String(limit.TextLength)
}
