package proto

import (
	"github.com/sortie-engine/sortie/internal/net/pack"
	"github.com/sortie-engine/sortie/net/wire"
)

// maxStandings is above the most seats and leavers that a table holds.
const maxStandings = 1024

// Standings tells a match's scores, and how it ended.
type Standings struct{ wire.Standings }

// Encode implements Message.
func (m *Standings) Encode(w *pack.Writer) {
	begin(w, typeStandings, 4)
	w.Int(int64(m.Match), int64(m.Outcome), int64(m.Wave))
	w.Array(len(m.Rows))
	for _, row := range m.Rows {
		w.Array(4)
		w.Int(int64(row.Player))
		w.String(row.Name)
		w.Int(int64(row.Skin), int64(row.Score))
	}
}

func (m *Standings) decode(l *pack.List) {
	l.Need(4)
	pack.Int(l, &m.Match)
	pack.Int(l, &m.Outcome)
	pack.Int(l, &m.Wave)
	for rows := l.List(maxStandings); rows.Len() > 0; {
		var row wire.Standing
		e := rows.List(maxElements)
		e.Need(4)
		pack.Int(&e, &row.Player)
		row.Name = e.String(maxText)
		pack.Int(&e, &row.Skin)
		pack.Int(&e, &row.Score)
		e.End()
		m.Rows = append(m.Rows, row)
	}
}
