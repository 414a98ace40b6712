package command

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
	"time"

	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/cli/internal/watch"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/internal/metrics/logqueue"
)

type serveCommand struct {
	Listen       string        `placeholder:"HOST:PORT" help:"Where players connect, on UDP and TCP: by default 127.0.0.1:4242, or :443 with --domain. Use :4242 to let other machines in."`
	Admin        string        `default:"127.0.0.1:4243" help:"HOST:PORT for health, metrics, rooms and pprof; empty for none. It has no password."`
	Health       string        `placeholder:"HOST:PORT" help:"A port for only /healthz, /readyz and /metrics, which is safe to open to probes."`
	Data         string        `placeholder:"DIR" help:"Folder for the certificate, running matches and replays. By default, sortie in your configuration folder."`
	Tuning       string        `placeholder:"FILE" help:"TOML over the default numbers. Saving it changes the next match."`
	DrainTimeout time.Duration `default:"2m" help:"How long matches that are not handed over may go on after SIGTERM."`
	HandOver     bool          `default:"true" negatable:"" help:"On SIGTERM, leave running matches in the store, for other nodes or for the next start. With --no-hand-over they are drained."`
	NoLockstep   bool          `help:"Refuse lockstep rooms."`
	NoShedding   bool          `help:"Admit newcomers whatever the load, to measure capacity."`
	LogFormat    string        `enum:"text,json" default:"text" help:"Log as text or json."`
	LogLevel     string        `enum:"debug,info,warn,error" default:"info" help:"The least level logged: debug, info, warn or error."`
	Dev          string        `hidden:"" env:"-" enum:",check,twin,run" default:""`
	JSON         bool          `help:"Print the addresses and the pin as one JSON object."`

	Record        bool `group:"Replays" help:"Write every match to the folder replays in --data. One that crashes is written anyway."`
	MaxReplayDisk int  `group:"Replays" default:"1024" help:"MiB that replays may take; the oldest are deleted."`

	Results resultFlags `group:"Results" embed:""`

	Access accessFlags `group:"Access" embed:""`

	NATS      natsFlags `group:"Cluster" embed:""`
	Advertise string    `group:"Cluster" placeholder:"HOST:PORT" help:"Where other nodes send players for this one. By default, the address listened on."`

	Start   startFlags    `group:"Trying things" embed:""`
	Pattern string        `group:"Trying things" placeholder:"FILE" help:"Play this BulletML file from a target dummy, in place of --spawn."`
	Seed    uint64        `group:"Trying things" placeholder:"N" help:"Seed every room's first match with this, not at random."`
	Latency time.Duration `group:"Trying things" placeholder:"150ms" help:"Add this to the round trip."`
	Jitter  time.Duration `group:"Trying things" placeholder:"20ms" help:"Delay each packet by up to this much more."`
	Loss    float64       `group:"Trying things" placeholder:"PERCENT" help:"Drop this share of packets, in each direction."`

	Limits limitFlags `group:"Limits" embed:""`
}

func (*serveCommand) Help() string {
	return `With no flags it listens on loopback, makes its own certificate and prints how to join.
SIGTERM or Ctrl-C hands running matches over, or with --no-hand-over lets them finish; a second one ends it now.
SIGHUP reloads the certificate and the tuning.

Example:

  sortie serve --domain play.example.com`
}

func (c *serveCommand) Run(e *env) error {
	// Both signals would end the process: a closed pipe is only an error once it is asked for.
	hangUps, closedPipes := make(chan os.Signal, 1), make(chan os.Signal, 1)
	signal.Notify(hangUps, syscall.SIGHUP)
	defer signal.Stop(hangUps)
	signal.Notify(closedPipes, syscall.SIGPIPE)
	defer signal.Stop(closedPipes)
	lines := logqueue.New(e.stderr)
	defer lines.Close()
	log := c.logger(lines)
	for _, warning := range e.warnings {
		log.Warn(warning)
	}

	changes := watch.File(c.Tuning, game.MaxTuningSize) // before it is read, so that no change is missed
	config, err := c.config(e, log)
	if err != nil {
		return err
	}
	if c.Dev != "" {
		return c.serveForDev(e, config)
	}
	s, err := server.Start(config)
	if err != nil {
		return err
	}
	defer s.Close()
	defer collectForServer(s.Overloaded)()
	defer useHugePages()()
	log.Info("serving", "address", s.Addr(), "admin", s.AdminAddr(), "data", config.DataDir)
	c.printWelcome(e, s)

	(&reloader{env: e, server: s, log: log, tuning: c.Tuning, watch: changes}).run(hangUps)
	deadline, cancel := context.WithTimeout(context.Background(), c.DrainTimeout)
	defer cancel()
	stop := s.Drain
	if c.HandOver {
		stop = s.HandOver
	}
	if stop(deadline) != nil {
		log.Warn("matches were still running at the deadline", "drain_timeout", c.DrainTimeout)
	}
	return nil
}

func (c *serveCommand) config(e *env, log *slog.Logger) (config server.Config, err error) {
	config = server.Config{
		Listen: c.Listen, Admin: c.Admin, Health: c.Health, DataDir: c.Data,
		NoLockstep: c.NoLockstep, NoShedding: c.NoShedding, Logger: log,
		NATS: c.NATS.config(), Advertise: c.Advertise,
		Game:    c.Start.options(c.Seed),
		BadLink: server.BadLink{Latency: c.Latency, Jitter: c.Jitter, Loss: c.Loss / 100},
	}
	if c.Listen == "" && c.Access.Domain == "" {
		config.Listen = "127.0.0.1:4242"
	}
	if config.Limits, err = c.Limits.limits(); err != nil {
		return config, err
	}
	if config.Results, err = c.Results.config(); err != nil {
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
		switch {
		case err == nil:
			config.DataDir = filepath.Join(base, "sortie")
		case c.Access.Cert == "" || c.Record:
			return config, fmt.Errorf("there is no default data folder (%w); name one with --data", err)
		}
	}
	if err := c.Access.apply(&config); err != nil {
		return config, err
	}
	if c.Pattern != "" {
		if config.Game.Spawn, err = e.addDummy(c.Pattern); err != nil {
			return config, err
		}
	}
	config.Rules, err = e.tuned(c.Tuning)
	return config, err
}

func (c *serveCommand) logger(to *logqueue.Queue) *slog.Logger {
	var level slog.Level
	_ = level.UnmarshalText([]byte(c.LogLevel)) // one of the flag's four
	options := &slog.HandlerOptions{Level: level}
	var format slog.Handler = slog.NewTextHandler(to, options)
	if c.LogFormat == "json" {
		format = slog.NewJSONHandler(to, options)
	}
	return slog.New(logqueue.Handler{Handler: format, Queue: to})
}
