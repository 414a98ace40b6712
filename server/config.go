package server

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/url"
	"time"

	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/internal/front"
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
	// Results says who is told how each match ended.
	Results Results

	// CertFile and KeyFile name a certificate in PEM, and are read again every
	// minute. Without them the server makes and renews its own.
	CertFile, KeyFile string
	// ACME, if it has a Domain, gets the certificate from an authority instead.
	// Listen is then ":443" by default.
	ACME ACME
	// AllowOrigins lists other origins, as "https://host[:port]", whose pages
	// may connect, and may hold the server's page in a frame. "*" allows any.
	AllowOrigins []string
	// JoinKey, of 32 bytes or more, makes joining need a token signed with it.
	JoinKey []byte
	// TokenAudience must be in each join token's claim aud. If it is empty, a
	// token that has an aud is refused.
	TokenAudience string
	// ManySeatsPerSub lets a join token's sub hold any number of seats. By default
	// it has one, which its next connection takes over.
	ManySeatsPerSub bool
	// TrustedProxies lists the IP addresses or networks, as "10.0.0.0/8", whose
	// headers X-Forwarded-For, X-Forwarded-Host and X-Forwarded-Proto are believed.
	TrustedProxies []string

	// NATS, if it has a URL, makes the server one node of a cluster.
	NATS NATS
	// Advertise is the HOST:PORT to which other nodes send players for this
	// one, and to which a page from behind a proxy sends its UDP. By default it is the address listened on.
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

// complete checks the configuration and fills in the defaults.
func (c Config) complete() (Config, error) {
	if err := c.completeACME(); err != nil {
		return c, err
	}
	if c.Develop != nil && c.NATS.URL != "" {
		return c, errors.New("a developer's server cannot join a cluster, where it would be handed live matches; leave out --nats")
	}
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
	if c.JoinKey == nil && (c.TokenAudience != "" || c.ManySeatsPerSub) {
		return c, errors.New("--token-audience and --no-one-seat-per-sub are rules for join tokens, so they need --join-key")
	}
	if _, err := front.ParseProxies(c.TrustedProxies); err != nil {
		return c, err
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
