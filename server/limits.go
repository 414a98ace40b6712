package server

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"time"
)

// Limits bound what clients can cost. A field that is 0 has its default.
type Limits struct {
	// Rooms, Players and Spectators are for the whole server.
	Rooms, Players, Spectators int
	// ConnectionsPerAddress counts an IPv6 /64 as one address, and exempts QUIC from loopback.
	ConnectionsPerAddress int
	// HandshakeRate is how many handshakes a second may start without first
	// proving their address.
	HandshakeRate int
	// CodeAttempts is how many times a minute an address may ask for a room by
	// its code. QUIC from loopback is exempt.
	CodeAttempts int
	// HelloTimeout is how long a connection has to open its stream, and then to say hello.
	HelloTimeout time.Duration
	// Streams is how many streams of each kind a connection may have open.
	Streams int
	// MessageSize is the most bytes in a client's stream message.
	MessageSize int
	// MessageRate is how many messages a second a client may send.
	MessageRate int
	// NameLength is the most characters in a name.
	NameLength int
	// HTTPTimeout bounds reading a request, writing each 32 KiB of an answer, and idling between them.
	HTTPTimeout time.Duration
	// LockstepTimeout is how long a lockstep room waits for its slowest player.
	LockstepTimeout time.Duration
	// LockstepRate is how many snapshots a second all lockstep rooms together may send.
	LockstepRate int

	_ struct{}
}

// DefaultLimits returns the limits that hold unless others are set.
func DefaultLimits() Limits {
	return Limits{
		Rooms: 4000, Players: 4000, Spectators: 1000,
		ConnectionsPerAddress: 64, HandshakeRate: 200, CodeAttempts: 120,
		HelloTimeout: 10 * time.Second, Streams: 8, MessageSize: 4096, MessageRate: 200, NameLength: 24,
		HTTPTimeout: 10 * time.Second, LockstepTimeout: 10 * time.Second, LockstepRate: 6000,
	}
}

func (l *Limits) complete() error {
	limits, defaults := reflect.ValueOf(l).Elem(), reflect.ValueOf(DefaultLimits())
	for i := range limits.NumField() {
		switch field := limits.Field(i); {
		case !field.CanSet():
		case field.Int() < 0:
			return fmt.Errorf("the limit %s cannot be negative", limits.Type().Field(i).Name)
		case field.Int() == 0:
			field.Set(defaults.Field(i))
		}
	}
	// Sums and multiples are made of these.
	for name, n := range map[string]int{
		"players": l.Players, "spectators": l.Spectators, "connections from an address": l.ConnectionsPerAddress, "messages a second": l.MessageRate,
	} {
		if n > math.MaxInt/8 {
			return fmt.Errorf("the limit on %s is too large: %d; the most is %d", name, n, math.MaxInt/8)
		}
	}
	switch {
	case l.Streams < 3:
		return errors.New("the limit on streams must be 3 or more, which a browser needs")
	case l.MessageSize < 256 || l.MessageSize > 1<<16:
		return errors.New("the limit on message size must be from 256 to 65536 bytes")
	case l.MessageRate < 40:
		return errors.New("the limit on messages a second must be 40 or more, which ordinary play can need")
	}
	return nil
}
