package proto

import (
	"github.com/sortie-engine/sortie/internal/net/pack"
	"github.com/sortie-engine/sortie/net/wire"
)

// Match starts a match, or describes the one being joined. The catalogue goes
// by the names of its fields, so a new field needs no code here.
type Match struct {
	Number    uint32
	Catalogue wire.Catalogue
}

// Encode implements Message.
func (m *Match) Encode(w *pack.Writer) {
	begin(w, typeMatch, 2)
	w.Int(int64(m.Number))
	w.Record(&m.Catalogue)
}

func (m *Match) decode(l *pack.List) {
	l.Need(2)
	pack.Int(l, &m.Number)
	l.Record(&m.Catalogue)
}
