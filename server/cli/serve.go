package cli

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"time"

	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/game"
)

type serveCommand struct {
	Listen       string        `default:"127.0.0.1:4242" help:"HOST:PORT for players, on UDP and TCP. Use :4242 to let other machines in."`
	Admin        string        `default:"127.0.0.1:4243" help:"HOST:PORT for health, metrics, rooms and pprof; empty for none. It has no password."`
	Data         string        `placeholder:"DIR" help:"Folder for the certificate and replays. By default, sortie in your configuration folder."`
	Tuning       string        `placeholder:"FILE" help:"TOML over the default numbers. Saving it changes the next match."`
	DrainTimeout time.Duration `default:"2m" help:"How long running matches may go on after SIGTERM."`
	NoLockstep   bool          `help:"Refuse lockstep rooms."`
	LogFormat    string        `enum:"text,json" default:"text" help:"Log as text or json."`
	LogLevel     string        `enum:"debug,info,warn,error" default:"info" help:"The least level logged: debug, info, warn or error."`
	JSON         bool          `help:"Print the addresses and the pin as one JSON object."`

	Record        bool `group:"Replays" help:"Write every match to the folder replays in --data. One that crashes is written anyway."`
	MaxReplayDisk int  `group:"Replays" default:"1024" help:"MiB that replays may take; the oldest are deleted."`

	Cert        string   `group:"Access" placeholder:"FILE" help:"Certificate chain in PEM, in place of a self-made one. Read again every minute."`
	Key         string   `group:"Access" placeholder:"FILE" help:"Its private key in PEM."`
	JoinKey     string   `group:"Access" placeholder:"FILE" help:"Demand join tokens signed with the key in this file."`
	AllowOrigin []string `group:"Access" placeholder:"ORIGIN" help:"Let pages of another origin connect, such as https://example.com, or * for any."`

	NATS      natsFlags `group:"Cluster" embed:""`
	Advertise string    `group:"Cluster" placeholder:"HOST:PORT" help:"Where other nodes send players for this one. By default, the address listened on."`

	Spawn        string        `group:"Trying things" placeholder:"KIND" help:"Put this kind on the screen at once, and again when none is left."`
	Wave         int           `group:"Trying things" placeholder:"N" help:"Begin each match with this wave, at once."`
	Invulnerable bool          `group:"Trying things" help:"Ships take no damage."`
	Seed         uint64        `group:"Trying things" placeholder:"N" help:"Seed every room's first match with this, not at random."`
	Latency      time.Duration `group:"Trying things" placeholder:"150ms" help:"Add this to the round trip."`
	Jitter       time.Duration `group:"Trying things" placeholder:"20ms" help:"Delay each packet by up to this much more."`
	Loss         float64       `group:"Trying things" placeholder:"PERCENT" help:"Drop this share of packets, in each direction."`

	Limits limitFlags `group:"Limits" embed:""`
}

func (*serveCommand) Help() string {
	return `With no flags it listens on loopback, makes its own certificate and prints how to join.
SIGTERM or Ctrl-C lets running matches finish; a second one ends it now.

Example:

  sortie serve --listen :4242 --cert fullchain.pem --key privkey.pem`
}

func (c *serveCommand) Run(e *env) error {
	config, err := c.config(e)
	if err != nil {
		return err
	}
	defer collectAt(50)() // half of the usual headroom, which saves a fifth of the memory
	s, err := server.Start(config)
	if err != nil {
		return err
	}
	defer s.Close()
	if c.Tuning != "" {
		stop, err := watchFile(c.Tuning, func() { c.retune(e, s, config.Logger) })
		if err != nil {
			return fmt.Errorf("cannot watch the tuning file: %w", err)
		}
		defer stop()
	}
	config.Logger.Info("serving", "address", s.Addr(), "admin", s.AdminAddr(), "data", config.DataDir)
	if err := c.printWelcome(e, s); err != nil {
		return err
	}

	<-e.ctx.Done()
	deadline, cancel := context.WithTimeout(context.Background(), c.DrainTimeout)
	defer cancel()
	if s.Drain(deadline) != nil {
		config.Logger.Warn("matches were still running at the deadline", "drain_timeout", c.DrainTimeout)
	}
	return nil
}

func (c *serveCommand) config(e *env) (config server.Config, err error) {
	config = server.Config{
		Listen: c.Listen, Admin: c.Admin, DataDir: c.Data, CertFile: c.Cert, KeyFile: c.Key,
		AllowOrigins: c.AllowOrigin, NoLockstep: c.NoLockstep, Logger: c.logger(e.stderr),
		NATS: c.NATS.config(), Advertise: c.Advertise,
		Game:    game.Options{Seed: c.Seed, Spawn: c.Spawn, Wave: c.Wave, Invulnerable: c.Invulnerable},
		BadLink: server.BadLink{Latency: c.Latency, Jitter: c.Jitter, Loss: c.Loss / 100},
	}
	if config.Limits, err = c.Limits.limits(); err != nil {
		return config, err
	}
	if err := c.NATS.check(); err != nil {
		return config, err
	}
	if err := within("--max-replay-disk", c.MaxReplayDisk, 1, 1<<30); err != nil {
		return config, err
	}
	config.Replays = server.Replays{Record: c.Record, DiskLimit: int64(c.MaxReplayDisk) << 20, Program: thisProgram()}
	if c.Data == "" {
		base, err := os.UserConfigDir()
		if err != nil {
			return config, fmt.Errorf("there is no default data folder (%w); name one with --data", err)
		}
		config.DataDir = filepath.Join(base, "sortie")
	}
	if c.JoinKey != "" {
		if config.JoinKey, err = readJoinKey(c.JoinKey); err != nil {
			return config, err
		}
	}
	config.Rules, err = e.tuned(c.Tuning)
	return config, err
}

func (c *serveCommand) logger(to io.Writer) *slog.Logger {
	var level slog.Level
	_ = level.UnmarshalText([]byte(c.LogLevel)) // one of the flag's four
	options := &slog.HandlerOptions{Level: level}
	if c.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(to, options))
	}
	return slog.New(slog.NewTextHandler(to, options))
}

func (c *serveCommand) retune(e *env, s *server.Server, log *slog.Logger) {
	rules, err := e.tuned(c.Tuning)
	if err == nil {
		err = s.SetRules(rules)
	}
	if err != nil {
		log.Error("the tuning file is not used, and the old values stay", "error", err)
		return
	}
	log.Info("the tuning file holds from the next match", "file", c.Tuning)
}

func (c *serveCommand) printWelcome(e *env, s *server.Server) error {
	address, remote := s.Addr(), ""
	if at, _ := netip.ParseAddrPort(address); at.Addr().IsUnspecified() {
		host, _ := os.Hostname()
		port := fmt.Sprint(at.Port())
		address, remote = net.JoinHostPort("127.0.0.1", port), net.JoinHostPort(host, port)
	} else if !at.Addr().IsLoopback() {
		remote = address
	}
	page, bots := "http://"+address+"/", "sortie bots --server "+address
	if remote == address {
		page, bots = "https://"+address+"/", bots+" --pin "+s.Pin()
	}
	if c.JSON {
		return e.printJSON(map[string]string{"address": s.Addr(), "admin": s.AdminAddr(), "pin": s.Pin(), "url": page})
	}
	fmt.Fprintf(e.stdout, "Sortie is serving on %s.\n\n  Play:     %s\n", s.Addr(), page)
	if remote != "" && remote != address {
		fmt.Fprintf(e.stdout, "  Friends:  https://%s/\n", remote)
	}
	fmt.Fprintf(e.stdout, "  Bots:     %s --players 8\n  Pin:      %s\n", bots, s.Pin())
	if s.AdminAddr() != "" {
		fmt.Fprintf(e.stdout, "  Metrics:  http://%s/metrics\n", s.AdminAddr())
	}
	_, err := fmt.Fprintln(e.stdout)
	return err
}
