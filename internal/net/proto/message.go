// Package proto encodes and decodes the messages of docs/protocol.md. It has
// no sockets and no state.
package proto

import (
	"fmt"
	"time"

	"github.com/sortie-engine/sortie/internal/net/pack"
)

// The range of protocol versions that this build speaks.
const (
	MinVersion = 2
	MaxVersion = 2
)

// The clock that both ends share.
const (
	TickRate      = 60
	TicksPerCycle = 3
	Step          = TicksPerCycle * time.Second / TickRate // one cycle
	Heartbeat     = 200 * time.Millisecond                 // between inputs when keys do not change
	QuietStep     = 250 * time.Millisecond                 // between a stopped room's snapshots
)

// Limits on size, in bytes.
const (
	MaxDatagram      = 1150 // fits a 1,200-byte QUIC packet, with WebTransport's prefix
	MaxServerMessage = 16 << 20
	maxText          = 1 << 16 // any one string; the receiver's rules are tighter
)

// Message types.
const (
	typeHello = iota
	typeReady
	typePause
	typeSpeed
	typeSkin
	typeSay
	typeDone
	typeSeek
	typeResync
	typeInput
	typePing
	typeLeave
	typeUseTool
	typeChoose
)

const (
	typeWelcome = 32 + iota
	typeBye
	typeRedirect
	typeRoom
	typeMatch
	typeState
	typeSaid
	typeNotice
	typeSnapshot
	typePong
	typeStandings
	typeTaken
	typeWorkbench
	typePlayback
	typeNodes
)

// A Message is a pointer to one of this package's message structs.
type Message interface {
	// Encode appends the message to w.
	Encode(w *pack.Writer)
	decode(l *pack.List)
}

// Marshal encodes a message into memory of its own.
func Marshal(m Message) []byte {
	w := pack.NewWriter()
	m.Encode(w)
	return w.Bytes()
}

// begin starts a message that has n elements after its type.
func begin(w *pack.Writer, messageType int64, n int) {
	w.Array(1 + n)
	w.Int(messageType)
}

// A Decoder decodes messages. The frequent ones, Input and Snapshot, are
// reused: each is valid until the next call.
type Decoder struct {
	reader   *pack.Reader
	list     pack.List
	input    Input
	snapshot Snapshot
}

// NewDecoder returns a Decoder.
func NewDecoder() *Decoder { return &Decoder{reader: pack.NewReader()} }

// Decode decodes one message. For a well-formed message of an unknown type it
// returns nil and no error.
func (d *Decoder) Decode(data []byte) (Message, error) {
	d.list = d.reader.Open(data)
	d.list.Need(1)
	messageType := d.list.Range(0, pack.MaxInt)
	m := d.blank(messageType)
	if m != nil {
		m.decode(&d.list)
	}
	d.list.End()
	if err := d.reader.Close(); err != nil {
		return nil, fmt.Errorf("bad message of type %d: %w", messageType, err)
	}
	return m, nil
}

func (d *Decoder) blank(messageType int64) Message {
	switch messageType {
	case typeHello:
		return new(Hello)
	case typeReady:
		return new(Ready)
	case typePause:
		return new(Pause)
	case typeSpeed:
		return new(Speed)
	case typeSkin:
		return new(Skin)
	case typeSay:
		return new(Say)
	case typeDone:
		return new(Done)
	case typeSeek:
		return new(Seek)
	case typeResync:
		return new(Resync)
	case typeInput:
		return &d.input
	case typePing:
		return new(Ping)
	case typeLeave:
		return new(Leave)
	case typeWelcome:
		return new(Welcome)
	case typeBye:
		return new(Bye)
	case typeRedirect:
		return new(Redirect)
	case typeRoom:
		return new(Room)
	case typeMatch:
		return new(Match)
	case typeState:
		return new(State)
	case typeSaid:
		return new(Said)
	case typeNotice:
		return new(Notice)
	case typeSnapshot:
		return &d.snapshot
	case typeNodes:
		return new(Nodes)
	case typePlayback:
		return new(Playback)
	case typePong:
		return new(Pong)
	case typeStandings:
		return new(Standings)
	case typeChoose:
		return new(Choose)
	case typeUseTool:
		return new(UseTool)
	case typeWorkbench:
		return new(Workbench)
	case typeTaken:
		return new(Taken)
	}
	return nil
}

// After says whether a comes after b, for counters that wrap.
func After[T ~uint16 | ~uint32](a, b T) bool {
	return a != b && a-b <= ^T(0)/2
}

func millis(l *pack.List) time.Duration {
	return time.Duration(l.Range(0, 1<<31)) * time.Millisecond
}

func flag(set bool, bit int64) int64 {
	if set {
		return bit
	}
	return 0
}

// maxElements bounds an array that later versions may extend.
const maxElements = 256
