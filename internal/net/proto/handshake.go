package proto

import (
	"fmt"
	"time"

	"github.com/sortie-engine/sortie/internal/net/pack"
	"github.com/sortie-engine/sortie/net/wire"
)

const (
	flagSpectate = 1 << iota
	flagLockstep
	flagRedirected
	flagReplay
	flagExisting
)

// Hello is a client's first message.
type Hello struct {
	MinVersion, MaxVersion         int
	Name, Room                     string
	Spectate, Lockstep, Redirected bool
	Skin                           int
	JoinToken, ResumeToken         string
	Seed                           int64
	// Existing asks to be refused, rather than have the room made.
	Existing bool
	// ChatMark is that of the last Welcome, if a spectator is joining again.
	ChatMark string

	// Arrived is not sent: the server sets it.
	Arrived time.Time `json:"-"`
}

// Encode implements Message.
func (m *Hello) Encode(w *pack.Writer) {
	begin(w, typeHello, 10)
	w.Int(int64(m.MinVersion), int64(m.MaxVersion))
	w.String(m.Name, m.Room)
	flags := flag(m.Spectate, flagSpectate) | flag(m.Lockstep, flagLockstep) | flag(m.Redirected, flagRedirected)
	flags |= flag(m.Existing, flagExisting)
	w.Int(flags, int64(m.Skin))
	w.String(m.JoinToken, m.ResumeToken)
	w.Int(m.Seed)
	w.String(m.ChatMark)
}

func (m *Hello) decode(l *pack.List) {
	l.Need(2)
	pack.Int(l, &m.MinVersion)
	pack.Int(l, &m.MaxVersion)
	if m.Version() == 0 {
		return // the rest may mean something else, and the sender must learn why it is refused
	}
	m.Name, m.Room = l.String(maxText), l.String(maxText)
	flags := l.Range(0, pack.MaxInt)
	m.Spectate, m.Lockstep, m.Redirected = flags&flagSpectate != 0, flags&flagLockstep != 0, flags&flagRedirected != 0
	m.Existing = flags&flagExisting != 0
	pack.Int(l, &m.Skin)
	m.JoinToken, m.ResumeToken = l.String(maxText), l.String(maxText)
	m.Seed = l.Range(0, pack.MaxInt)
	m.ChatMark = l.String(maxText)
}

// Version returns the highest version that both ends speak, or 0.
func (m *Hello) Version() int {
	if v := min(m.MaxVersion, MaxVersion); v >= max(m.MinVersion, MinVersion) {
		return v
	}
	return 0
}

// VersionRefusal is the answer to a hello whose Version is 0. It says which end to update.
func (m *Hello) VersionRefusal() *Bye {
	if m.MaxVersion < MinVersion {
		return Byef(wire.ReasonVersion, "this server speaks protocol %d, and your client only up to %d: "+
			"reload the page, or build the program again with the server's release of Sortie", MaxVersion, m.MaxVersion)
	}
	return Byef(wire.ReasonVersion, "this server speaks protocol %d, and your client needs %d or later: "+
		"update the server, or use a client of the server's release of Sortie", MaxVersion, m.MinVersion)
}

// Welcome admits a client.
type Welcome struct {
	Version          int
	Room             string
	Player           wire.PlayerID
	Name             string
	ResumeToken      string
	Step, Hold       time.Duration
	Lockstep, Replay bool
	Seq              uint16
	// Taken is how many requests the seat has made, over all its connections.
	Taken uint32
	// ChatMark stands for the place in the chat at which a spectator came in.
	ChatMark string
}

// Encode implements Message.
func (m *Welcome) Encode(w *pack.Writer) {
	begin(w, typeWelcome, 11)
	w.Int(int64(m.Version))
	w.String(m.Room)
	w.Int(int64(m.Player))
	w.String(m.Name, m.ResumeToken)
	flags := flag(m.Lockstep, flagLockstep) | flag(m.Replay, flagReplay)
	w.Int(m.Step.Milliseconds(), m.Hold.Milliseconds(), flags, int64(m.Seq), int64(m.Taken))
	w.String(m.ChatMark)
}

func (m *Welcome) decode(l *pack.List) {
	l.Need(9)
	pack.Int(l, &m.Version)
	m.Room = l.String(maxText)
	pack.Int(l, &m.Player)
	m.Name, m.ResumeToken = l.String(maxText), l.String(maxText)
	m.Step = time.Duration(l.Range(1, 10_000)) * time.Millisecond
	m.Hold = millis(l)
	flags := l.Range(0, pack.MaxInt)
	m.Lockstep, m.Replay = flags&flagLockstep != 0, flags&flagReplay != 0
	pack.Int(l, &m.Seq)
	pack.Int(l, &m.Taken)
	m.ChatMark = l.String(maxText)
}

// Bye ends a connection and says why. It is also an error.
type Bye struct {
	Code wire.Reason
	Text string
}

// Byef returns a Bye with a formatted text.
func Byef(code wire.Reason, format string, args ...any) *Bye {
	return &Bye{code, fmt.Sprintf(format, args...)}
}

func (m *Bye) Error() string { return m.Text }

// Encode implements Message.
func (m *Bye) Encode(w *pack.Writer) {
	begin(w, typeBye, 2)
	w.String(string(m.Code), m.Text)
}

func (m *Bye) decode(l *pack.List) {
	l.Need(2)
	m.Code, m.Text = wire.Reason(l.String(maxText)), l.String(maxText)
}

// Redirect sends a client to another node.
type Redirect struct{ Address, Pin string }

// Encode implements Message.
func (m *Redirect) Encode(w *pack.Writer) {
	begin(w, typeRedirect, 2)
	w.String(m.Address, m.Pin)
}

func (m *Redirect) decode(l *pack.List) {
	l.Need(2)
	m.Address, m.Pin = l.String(maxText), l.String(maxText)
}
