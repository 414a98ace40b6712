// Package server is Sortie's authoritative server: many rooms in one process,
// reached over QUIC, WebTransport and WebSocket. Start it from your own program, or use
// package cli for a ready command line. docs/operating.md is its manual.
package server

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/internal/directory"
	"github.com/sortie-engine/sortie/server/internal/front"
	"github.com/sortie-engine/sortie/server/internal/front/certs"
	"github.com/sortie-engine/sortie/server/internal/matchmaker"
	"github.com/sortie-engine/sortie/server/internal/metrics"
	"github.com/sortie-engine/sortie/server/internal/metrics/logqueue"
	"github.com/sortie-engine/sortie/server/internal/results/board"
	"github.com/sortie-engine/sortie/server/internal/room"
	"github.com/sortie-engine/sortie/server/internal/store"
	"github.com/sortie-engine/sortie/server/internal/store/keeper"
)

// A Server is a running server. Its methods are safe for any goroutine.
type Server struct {
	config  Config
	log     *slog.Logger
	metrics *metrics.Metrics
	certs   *certs.Source
	shared  *room.Shared
	rooms   *matchmaker.Matchmaker
	gate    *front.Gate
	front   *front.Front

	admin, health  string // their addresses
	expiryWarnings rate.Sometimes

	directory  directory.Directory
	advertised string
	siblings   siblings
	reach      *matchmaker.Reach
	setup      atomic.Pointer[directory.Setup]

	game   string      // which the rooms belong to
	store  store.Store // nil if there is none, as is keeper
	keeper *keeper.Keeper
	board  atomic.Pointer[board.Board] // nil while the server starts

	closers []func() // run last first
	close   sync.Once
}

// Start opens the server's ports and serves them in the background.
func Start(config Config) (*Server, error) {
	s := new(Server)
	if err := s.start(config); err != nil {
		_ = s.Close()
		return nil, err
	}
	return s, nil
}

func (s *Server) start(config Config) (err error) {
	if config.PacketConn != nil {
		s.onClose(func() { _ = config.PacketConn.Close() })
	}
	if s.config, err = config.complete(); err != nil {
		return err
	}
	c, limits := &s.config, &s.config.Limits
	s.log, s.metrics = c.Logger, metrics.New()
	if queue, ok := s.log.Handler().(logqueue.Handler); ok {
		s.metrics.CountDroppedLines(queue.Dropped)
	}
	s.shared, s.game = s.newShared(), gameOf(c.Rules)
	s.shared.Name, s.shared.BadLink = cmp.Or(c.Rules.Name(), s.game), c.BadLink != BadLink{}
	if err := s.SetRules(c.Rules); err != nil {
		return err
	}
	receivers, err := s.receivers()
	if err != nil {
		return err
	}
	if err := s.openArchive(); err != nil {
		return err
	}
	if err := s.openCertificate(); err != nil {
		return err
	}
	s.rooms = matchmaker.New(s.shared, s.metrics, matchmaker.Limits{
		Rooms: limits.Rooms, Players: limits.Players, Spectators: limits.Spectators, NoLockstep: c.NoLockstep, NoShedding: c.NoShedding,
		ManySeatsPerSub: c.ManySeatsPerSub,
	})
	s.gate = front.NewGate(front.GateLimits{
		Places: limits.Players + limits.Spectators, ConnectionsPerAddress: limits.ConnectionsPerAddress,
		HandshakeRate: limits.HandshakeRate, CodeAttempts: limits.CodeAttempts,
	}, s.metrics)
	s.rooms.UseDoor(s.gate)

	if s.front, err = front.Open(c.Listen, c.PacketConn); err != nil {
		return err
	}
	s.onClose(s.front.Close)
	if err := s.startAdmin(); err != nil {
		return err
	}
	resetKey, err := s.resetKey()
	if err != nil {
		return err
	}
	if err := s.joinDirectory(); err != nil {
		return err
	}
	s.openStore()
	s.startResults(receivers)
	s.keepRooms()
	s.onClose(s.rooms.Close) // before the connections go, so that players are told why
	s.background(s.maintain)
	return s.servePlayers(resetKey)
}

func (s *Server) newShared() *room.Shared {
	c, limits := &s.config, &s.config.Limits
	shared := &room.Shared{
		Log: s.log, Metrics: s.metrics, Game: c.Game, Epoch: time.Now(), Pulse: new(room.Pulse), Build: thisBuild(),
		MessageSize: limits.MessageSize, MessageRate: limits.MessageRate, LockstepTimeout: limits.LockstepTimeout,
		LockstepRate: rate.NewLimiter(rate.Limit(limits.LockstepRate), max(limits.LockstepRate/100, 64)),
	}
	if c.Develop != nil {
		shared.Develop, shared.Panicked = true, c.Develop.Panicked
	}
	return shared
}

func (s *Server) onClose(f func()) { s.closers = append(s.closers, f) }

// background runs f until the server closes.
func (s *Server) background(f func(context.Context)) {
	ctx, stop := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { f(ctx) })
	s.onClose(func() { stop(); running.Wait() })
}

// Addr returns the HOST:PORT that the server listens on for players.
func (s *Server) Addr() string { return s.front.Addr() }

// SetRules sets the rules of the matches that start from now on. If they do
// not suit Config.Game, the old ones stay.
func (s *Server) SetRules(rules *game.Rules) error {
	if rules == nil {
		return errors.New("no rules given")
	}
	if _, err := game.New(rules, s.config.Game); err != nil {
		return err
	}
	s.shared.SetRules(rules)
	if s.setup.Swap(setupOf(rules, &s.config)) != nil { // or else the server is starting
		s.directory.Announce()
	}
	return nil
}

// Close stops the server now, and ends its matches. Players are told why, and have a moment to hear it.
func (s *Server) Close() error {
	s.close.Do(func() {
		for _, closer := range slices.Backward(s.closers) {
			closer()
		}
	})
	return nil
}
