package client

import (
	"cmp"
	"crypto/x509"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"time"

	"github.com/sortie-engine/sortie/internal/net/pack"
	"github.com/sortie-engine/sortie/internal/net/proto"
)

// Options says how to join. The zero value asks for quick play.
type Options struct {
	// Name is shown to other players. Empty lets the server choose, and one
	// that looks like another in the room gets a number.
	Name string
	// Room is a room code: 1 to 32 of A-Z, 0-9, - and _. The first player to
	// ask for one makes the room. Empty asks for quick play.
	Room string
	// Skin is 1 to 6, or 0 for one that nobody in the room has.
	Skin int
	// Spectate watches without taking a seat.
	Spectate bool
	// Lockstep asks for a room that advances only when its players call Step.
	Lockstep bool
	// Seed, below 2^53, seeds a new lockstep room. 0 lets the server choose.
	Seed uint64
	// Token is the join token, if the server demands one.
	Token string

	// Pin is the SHA-256 of the server's certificate, in hex. Without it a
	// server on loopback is asked for its pin, and any other is verified by CA.
	Pin string
	// RootCAs replaces the system's certificate authorities.
	RootCAs *x509.CertPool

	// LosingPackets makes the client go on to the next cycle by its own clock
	// when a snapshot is late. Without it, the client waits for the server.
	LosingPackets bool
	// Margin is how late a snapshot may be before it counts as lost: 20 ms by default.
	Margin time.Duration
	// QueueLength bounds the data queue and the message queue: 256 each by default.
	QueueLength int
	// OmitEntities leaves a view's Entities empty, which saves a client
	// that never looks at them most of its garbage. It still keeps the state and checks it.
	OmitEntities bool

	// Logger is given each Report, at level Debug, and each loss of the
	// connection, at level Warn. Nil logs nothing.
	Logger *slog.Logger
	// ListenPacket opens the socket for each connection, in place of UDP: for
	// a simulated network, say. The client closes it.
	ListenPacket func() (net.PacketConn, error)
}

// complete checks the options and fills in the defaults.
func (o Options) complete() (Options, error) {
	if o.Margin < 0 || o.QueueLength < 0 {
		return o, errors.New("the options Margin and QueueLength cannot be negative")
	}
	if o.Seed > pack.MaxInt {
		return o, fmt.Errorf("seed %d is too large: it must be below 2^53", o.Seed)
	}
	if o.Skin != 0 {
		if err := proto.CheckSkin(o.Skin); err != nil {
			return o, err
		}
	}
	o.Margin = cmp.Or(o.Margin, 20*time.Millisecond)
	o.QueueLength = cmp.Or(o.QueueLength, 256)
	if o.Logger == nil {
		o.Logger = slog.New(slog.DiscardHandler)
	}
	return o, nil
}

func (o Options) hello() proto.Hello {
	return proto.Hello{
		MinVersion: proto.MinVersion, MaxVersion: proto.MaxVersion,
		Name: o.Name, Room: o.Room, Skin: o.Skin, Spectate: o.Spectate,
		Lockstep: o.Lockstep, Seed: int64(o.Seed), JoinToken: o.Token,
	}
}
