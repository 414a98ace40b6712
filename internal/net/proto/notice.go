package proto

import "github.com/sortie-engine/sortie/internal/net/pack"

// The codes of a Notice.
const (
	NoticeDenied   = "denied"
	NoticeDraining = "draining"
)

// Notice is a word from the server that does not end the connection.
type Notice struct{ Code, Text string }

// Encode implements Message.
func (m *Notice) Encode(w *pack.Writer) {
	begin(w, typeNotice, 2)
	w.String(m.Code, m.Text)
}

func (m *Notice) decode(l *pack.List) {
	l.Need(2)
	m.Code, m.Text = l.String(maxText), l.String(maxText)
}
