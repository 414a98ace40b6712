package proto

import "github.com/sortie-engine/sortie/internal/net/pack"

// Playback tells why a replay's picture stands still.
type Playback struct {
	// Sought is how far a long seek has come, in percent.
	Sought int
	// Cut, unless it is empty, says why the replay stops here though its match did not.
	Cut string
}

// Encode implements Message.
func (m *Playback) Encode(w *pack.Writer) {
	begin(w, typePlayback, 2)
	w.Int(int64(m.Sought))
	w.String(m.Cut)
}

func (m *Playback) decode(l *pack.List) {
	l.Need(2)
	m.Sought, m.Cut = int(l.Range(0, 100)), l.String(maxText)
}
