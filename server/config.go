package server

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"net"
	"net/url"
	"reflect"
	"time"

	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/internal/front/token"
)

// Config describes a server. The zero value serves the built-in game on a free
// port of loopback, and keeps nothing on disk.
type Config struct {
	// Rules are the plugins and their tuning. Nil is the built-in game.
	Rules *game.Rules
	// Game is every match's options. With a Seed of 0 each room draws its own.
	Game game.Options

	// Listen is the HOST:PORT for players, on both UDP and TCP.
	Listen string
	// PacketConn, if set, is served in place of Listen, and then there is no
	// page and no /info. The server closes it.
	PacketConn net.PacketConn
	// Admin is the HOST:PORT for health, metrics, rooms and pprof. They have no
	// password, so keep it private. Empty means none.
	Admin string
	// Health is a HOST:PORT for only /healthz, /readyz and /metrics, which give
	// away no secret. Empty means none.
	Health string
	// DataDir keeps the self-made certificate and other state across restarts.
	DataDir string
	Replays Replays

	// CertFile and KeyFile name a certificate in PEM, and are read again every
	// minute. Without them the server makes and renews its own.
	CertFile, KeyFile string
	// AllowOrigins lists other origins, as "https://host[:port]", whose pages
	// may connect. "*" allows any.
	AllowOrigins []string
	// JoinKey, of 32 bytes or more, makes joining need a token signed with it.
	JoinKey []byte
	// TokenAudience, if set, must be in each join token's claim aud.
	TokenAudience string
	// OneSeatPerSub refuses a seat to a join token whose sub already has one.
	OneSeatPerSub bool

	// NATS, if it has a URL, makes the server one node of a cluster.
	NATS NATS
	// Advertise is the HOST:PORT to which other nodes send players for this
	// one. By default it is the address listened on.
	Advertise string

	// NoLockstep refuses lockstep rooms.
	NoLockstep bool
	// NoShedding admits newcomers whatever the load, up to the limits.
	NoShedding bool
	Limits     Limits
	// BadLink makes the network worse on purpose, for development.
	BadLink BadLink
	// Develop, unless nil, gives players a developer's tools.
	Develop *Develop
	// Logger is nil for no log. Rooms write to it, so its handler must not block.
	Logger *slog.Logger

	_ struct{} // fields will be added, so name the ones you set
}

// A BadLink is added to every connection.
type BadLink struct {
	// Latency is added to the round trip.
	Latency time.Duration
	// Jitter is the most that is added to each packet's delay.
	Jitter time.Duration
	// Loss is the share of packets dropped in each direction, from 0 to 1.
	Loss float64

	_ struct{}
}

// Limits bound what clients can cost. A field that is 0 has its default.
type Limits struct {
	// Rooms, Players and Spectators are for the whole server.
	Rooms, Players, Spectators int
	// ConnectionsPerAddress counts an IPv6 /64 as one address, and exempts loopback.
	ConnectionsPerAddress int
	// HandshakeRate is how many handshakes a second may start without first
	// proving their address.
	HandshakeRate int
	// CodeAttempts is how many times a minute an address may ask for a room by
	// its code. Loopback is exempt.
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
	// HTTPTimeout bounds reading a request, writing an answer, and idling between them.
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

// complete checks the configuration and fills in the defaults.
func (c Config) complete() (Config, error) {
	c.Listen = cmp.Or(c.Listen, "127.0.0.1:0")
	if c.Logger == nil {
		c.Logger = slog.New(slog.DiscardHandler)
	}
	if c.Rules == nil {
		var err error
		if c.Rules, err = game.NewRules(); err != nil {
			return c, err
		}
	}
	if c.JoinKey != nil {
		if err := token.CheckKey(c.JoinKey); err != nil {
			return c, err
		}
	}
	if c.JoinKey == nil && (c.TokenAudience != "" || c.OneSeatPerSub) {
		return c, errors.New("--token-audience and --one-seat-per-sub are rules for join tokens, so they need --join-key")
	}
	for _, origin := range c.AllowOrigins {
		if u, err := url.Parse(origin); origin != "*" && (err != nil || u.Host == "" || u.Scheme+"://"+u.Host != origin) {
			return c, fmt.Errorf("%q is not an origin: write it as https://host or https://host:port", origin)
		}
	}
	if l := c.BadLink; l.Latency < 0 || l.Jitter < 0 || l.Latency+l.Jitter > 10*time.Second || !(l.Loss >= 0 && l.Loss < 1) {
		return c, errors.New("added latency and jitter must be from 0 to 10s, and loss from 0 to below 100 percent")
	}
	err := c.Limits.complete()
	return c, err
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
