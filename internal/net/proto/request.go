package proto

import (
	"fmt"

	"github.com/sortie-engine/sortie/internal/net/pack"
	"github.com/sortie-engine/sortie/net/wire"
)

// Ready says whether a player wants the match to start.
type Ready struct{ On bool }

// Encode implements Message.
func (m *Ready) Encode(w *pack.Writer) { begin(w, typeReady, 1); w.Bool(m.On) }
func (m *Ready) decode(l *pack.List)   { l.Need(1); m.On = l.Bool() }

// Pause stops or restarts the match.
type Pause struct{ On bool }

// Encode implements Message.
func (m *Pause) Encode(w *pack.Writer) { begin(w, typePause, 1); w.Bool(m.On) }
func (m *Pause) decode(l *pack.List)   { l.Need(1); m.On = l.Bool() }

// Speed sets the game speed.
type Speed struct{ Percent int }

// Encode implements Message.
func (m *Speed) Encode(w *pack.Writer) { begin(w, typeSpeed, 1); w.Int(int64(m.Percent)) }
func (m *Speed) decode(l *pack.List)   { l.Need(1); pack.Int(l, &m.Percent) }

// Skin sets a player's skin.
type Skin struct{ Skin int }

// Encode implements Message.
func (m *Skin) Encode(w *pack.Writer) { begin(w, typeSkin, 1); w.Int(int64(m.Skin)) }
func (m *Skin) decode(l *pack.List)   { l.Need(1); pack.Int(l, &m.Skin) }

// Say is chat for the room.
type Say struct{ Text string }

// Encode implements Message.
func (m *Say) Encode(w *pack.Writer) { begin(w, typeSay, 1); w.String(m.Text) }
func (m *Say) decode(l *pack.List)   { l.Need(1); m.Text = l.String(maxText) }

// Done ends a player's turn in a lockstep room.
type Done struct {
	Match, Tick uint32
	Held        wire.Input
	// Taps are held as well for the first tick.
	Taps wire.Keys
}

// Encode implements Message.
func (m *Done) Encode(w *pack.Writer) {
	begin(w, typeDone, 3+heldElements)
	w.Int(int64(m.Match), int64(m.Tick), int64(m.Taps))
	encodeHeld(w, m.Held)
}

func (m *Done) decode(l *pack.List) {
	l.Need(4)
	pack.Int(l, &m.Match)
	pack.Int(l, &m.Tick)
	pack.Int(l, &m.Taps)
	m.Held = decodeHeld(l)
}

// Seek moves a replay to a tick.
type Seek struct{ Tick uint32 }

// Encode implements Message.
func (m *Seek) Encode(w *pack.Writer) { begin(w, typeSeek, 1); w.Int(int64(m.Tick)) }
func (m *Seek) decode(l *pack.List)   { l.Need(1); pack.Int(l, &m.Tick) }

// Resync asks for the whole state.
type Resync struct{}

// Encode implements Message.
func (*Resync) Encode(w *pack.Writer) { begin(w, typeResync, 0) }
func (*Resync) decode(*pack.List)     {}

// Leave gives up the seat. The server answers with a Bye whose code is ByeLeft.
type Leave struct{}

// ByeLeft is the code of the answer to Leave, which is no refusal.
const ByeLeft wire.Reason = "left"

// Encode implements Message.
func (*Leave) Encode(w *pack.Writer) { begin(w, typeLeave, 0) }
func (*Leave) decode(*pack.List)     {}

// Taken is a receipt: how many of Ready, Pause, Speed, Skin, Say and Choose the seat
// has sent so far, whether they were carried out or denied.
type Taken struct{ Count uint32 }

// Encode implements Message.
func (m *Taken) Encode(w *pack.Writer) { begin(w, typeTaken, 1); w.Int(int64(m.Count)) }
func (m *Taken) decode(l *pack.List)   { l.Need(1); pack.Int(l, &m.Count) }

// Skins is how many skins there are, numbered from 1.
const Skins = 6

// CheckSkin says what is wrong with the number of a skin.
func CheckSkin(skin int) error {
	if skin < 1 || skin > Skins {
		return fmt.Errorf("there is no skin %d: they are 1 to %d", skin, Skins)
	}
	return nil
}
