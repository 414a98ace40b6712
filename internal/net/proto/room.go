package proto

import (
	"time"

	"github.com/sortie-engine/sortie/internal/net/pack"
	"github.com/sortie-engine/sortie/net/wire"
)

// Room tells who is in the room and how it is set.
type Room struct {
	Speed, Wave int
	Host        wire.PlayerID
	Countdown   time.Duration
	Spectators  int
	Seats       []wire.Seat
	Length      uint32 // a replay's last tick
	Revive      bool   // the dead return with the next wave
	Respawns    []Respawn
	// Awaited are those for whom a match that was taken from the store stands still, for at most Waits.
	Awaited []wire.PlayerID
	Waits   time.Duration
	// Stops is the time until a draining server ends the match, or 0 if there is no limit.
	Stops time.Duration
}

// A Respawn says when a dead ship returns by itself.
type Respawn struct {
	Player wire.PlayerID
	In     time.Duration
}

// Encode implements Message.
func (m *Room) Encode(w *pack.Writer) {
	begin(w, typeRoom, 12)
	w.Int(int64(m.Speed), int64(m.Wave), int64(m.Host), m.Countdown.Milliseconds(), int64(m.Spectators))
	w.Array(len(m.Seats))
	for _, s := range m.Seats {
		w.Array(5)
		w.Int(int64(s.Player))
		w.String(s.Name)
		w.Int(int64(s.Skin))
		w.Bool(s.Ready)
		w.Bool(s.Away)
	}
	w.Int(int64(m.Length))
	w.Bool(m.Revive)
	w.Array(len(m.Respawns))
	for _, r := range m.Respawns {
		w.Array(2)
		w.Int(int64(r.Player), r.In.Milliseconds())
	}
	w.Array(len(m.Awaited))
	for _, player := range m.Awaited {
		w.Int(int64(player))
	}
	w.Int(m.Waits.Milliseconds(), m.Stops.Milliseconds())
}

func (m *Room) decode(l *pack.List) {
	l.Need(6)
	pack.Int(l, &m.Speed)
	pack.Int(l, &m.Wave)
	pack.Int(l, &m.Host)
	m.Countdown = millis(l)
	pack.Int(l, &m.Spectators)
	for seats := l.List(255); seats.Len() > 0; {
		var s wire.Seat
		e := seats.List(maxElements)
		e.Need(5)
		pack.Int(&e, &s.Player)
		s.Name = e.String(maxText)
		pack.Int(&e, &s.Skin)
		s.Ready, s.Away = e.Bool(), e.Bool()
		e.End()
		m.Seats = append(m.Seats, s)
	}
	pack.Int(l, &m.Length)
	m.Revive = l.Bool()
	for respawns := l.List(255); respawns.Len() > 0; {
		var r Respawn
		e := respawns.List(maxElements)
		e.Need(2)
		pack.Int(&e, &r.Player)
		r.In = millis(&e)
		e.End()
		m.Respawns = append(m.Respawns, r)
	}
	for awaited := l.List(255); awaited.Len() > 0; {
		var player wire.PlayerID
		pack.Int(&awaited, &player)
		m.Awaited = append(m.Awaited, player)
	}
	m.Waits, m.Stops = millis(l), millis(l)
}

// Said is chat from the room.
type Said struct {
	Player     wire.PlayerID
	Name, Text string
	Line       uint32 // counts the room's lines from 1
}

// Encode implements Message.
func (m *Said) Encode(w *pack.Writer) {
	begin(w, typeSaid, 4)
	w.Int(int64(m.Player))
	w.String(m.Name, m.Text)
	w.Int(int64(m.Line))
}

func (m *Said) decode(l *pack.List) {
	l.Need(3)
	pack.Int(l, &m.Player)
	m.Name, m.Text = l.String(maxText), l.String(maxText)
	pack.Int(l, &m.Line)
}
