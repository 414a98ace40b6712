package proto

import "github.com/sortie-engine/sortie/internal/net/pack"

// Ping asks for a Pong, so that a page can measure the round trip.
type Ping struct{ Stamp uint32 }

// Encode implements Message.
func (m *Ping) Encode(w *pack.Writer) { begin(w, typePing, 1); w.Int(int64(m.Stamp)) }

func (m *Ping) decode(l *pack.List) { l.Need(1); pack.Int(l, &m.Stamp) }

// Pong answers a Ping.
type Pong struct{ Stamp uint32 }

// Encode implements Message.
func (m *Pong) Encode(w *pack.Writer) { begin(w, typePong, 1); w.Int(int64(m.Stamp)) }

func (m *Pong) decode(l *pack.List) { l.Need(1); pack.Int(l, &m.Stamp) }
