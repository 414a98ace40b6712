package server

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/server/internal/room"
)

// takeUpPackedRooms moves the rooms that release 2 left in the data folder into
// the store. A file is deleted only once its room is there. Another game's is left alone.
func (s *Server) takeUpPackedRooms() {
	if s.config.DataDir == "" {
		return
	}
	folder := filepath.Join(s.config.DataDir, "rooms")
	entries, _ := os.ReadDir(folder) // as a rule there is no such folder
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	for _, entry := range entries {
		if file := filepath.Join(folder, entry.Name()); entry.Type().IsRegular() && strings.HasSuffix(file, ".room") {
			if err := s.storePacked(ctx, file); err != nil {
				s.log.Warn("a room that release 2 packed cannot be taken up, and is left where it is", "file", file, "error", err)
			}
		}
	}
}

func (s *Server) storePacked(ctx context.Context, file string) error {
	f, err := os.Open(file)
	if err != nil {
		return err
	}
	p, err := room.ReadPacked(f)
	_ = f.Close()
	if err != nil || !s.plays(p) {
		return err
	}
	claim := s.keeper.Open(p.Code)
	claim.Checkpoint(p.Checkpoint)
	if err := claim.Release(ctx); err != nil {
		claim.Abandon()
		return err
	}
	s.log.Info("stored a room that release 2 packed", "room", p.Code)
	return os.Remove(file)
}

// plays says whether a packed room is this game's. It names no game, so its plugins must tell.
func (s *Server) plays(p *room.Packed) bool {
	rules := s.config.Rules
	if name := rules.Name(); name != "" {
		return slices.Contains(p.Plugins, name)
	}
	return !slices.ContainsFunc(p.Plugins, func(name string) bool {
		return !slices.ContainsFunc(rules.Plugins(), func(own ecs.PluginInfo) bool { return own.Name == name })
	})
}
