package server

import (
	"context"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/sortie-engine/sortie/server/internal/directory"
	"github.com/sortie-engine/sortie/server/internal/store"
	"github.com/sortie-engine/sortie/server/internal/store/keeper"
)

const sweepEvery = 5 * time.Minute

// openStore opens JetStream in a cluster, and otherwise a file in
// the data folder, if there is one. A store that fails does not stop the start.
func (s *Server) openStore() {
	c := &s.config
	switch {
	case c.NATS.URL != "":
		s.store = store.OpenStream(s.natsAccess().Dial, s.log)
	case c.DataDir != "":
		s.store = store.OpenFile(s.storeFile())
	default:
		return
	}
	s.onClose(func() {
		if err := s.store.Close(); err != nil {
			s.log.Warn("cannot close the store", "error", err)
		}
	})
}

// keepRooms starts to keep the rooms in the store, if there is one.
func (s *Server) keepRooms() {
	if s.store == nil {
		return
	}
	self := func() keeper.Holder {
		if s.config.NATS.URL == "" {
			return keeper.Holder{ID: s.directory.ID()}
		}
		return keeper.Holder{ID: s.directory.ID(), Address: s.advertised, Pin: s.advertisedPin()}
	}
	s.keeper = keeper.Start(keeper.Options{
		Store: s.store, Owner: s.game + "-" + s.setup.Load().JoinKey, Build: s.shared.Build, Self: self,
		Expired: s.rooms.Expired, Log: s.log, Metrics: s.metrics.AddStorage(),
	})
	s.onClose(s.keeper.Close)
	s.rooms.UseKeeper(s.keeper)
	s.takeUpPackedRooms()
	s.background(s.sweep)
}

// leads says whether this node does the chores that only one need do.
func (s *Server) leads() bool {
	return !slices.ContainsFunc(s.directory.Peers(), func(n directory.Node) bool { return n.ID < s.directory.ID() })
}

// sweep deletes the rooms that nobody came back to. In a cluster the node with the lowest id does it.
func (s *Server) sweep(ctx context.Context) {
	s.sweepOtherFiles(ctx)
	for ; ctx.Err() == nil; pause(ctx, sweepEvery) {
		if !s.leads() {
			continue
		}
		if err := s.keeper.Sweep(ctx, s.store); err != nil && ctx.Err() == nil {
			s.log.Debug("cannot sweep the store", "error", err)
		}
	}
}

// sweepOtherFiles frees the files of games and ports that have long gone unused. One that is in use is locked.
func (s *Server) sweepOtherFiles(ctx context.Context) {
	if s.config.DataDir == "" {
		return
	}
	folder := filepath.Join(s.config.DataDir, "store")
	entries, _ := os.ReadDir(folder) // it may not be there yet
	for _, entry := range entries {
		file := filepath.Join(folder, entry.Name())
		if info, err := entry.Info(); err == nil && filepath.Ext(file) == ".db" && file != s.storeFile() && time.Since(info.ModTime()) > keeper.OrphanAfter {
			other := store.OpenFile(file)
			_ = s.keeper.Sweep(ctx, other) // or else at the next start
			_ = other.Close()
		}
	}
}

// storeFile is a lone server's. Players return to a port, so servers that share a folder have a file each.
func (s *Server) storeFile() string {
	_, port, _ := net.SplitHostPort(s.Addr())
	return filepath.Join(s.config.DataDir, "store", fmt.Sprintf("%s-%s.db", s.game, port))
}
