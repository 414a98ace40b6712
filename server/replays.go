package server

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/sortie-engine/sortie/server/internal/record/archive"
)

// Replays says which matches are kept in the folder "replays" of Config.DataDir.
// One that ends in a crash always is. Package replay reads them.
type Replays struct {
	// Record keeps every match.
	Record bool
	// DiskLimit is the most bytes that replays may take; the oldest make way.
	// 0 means 1 GiB.
	DiskLimit int64
	// Program is the shell command that runs a command line with the server's
	// plugins. The log uses it to say how to reproduce a crash. Empty means "sortie".
	Program string

	_ struct{}
}

func (s *Server) openArchive() error {
	c := s.config.Replays
	if c.DiskLimit < 0 {
		return errors.New("the limit on replays' disk use cannot be negative")
	}
	o := archive.Options{Record: c.Record, Limit: cmp.Or(c.DiskLimit, 1<<30), Program: cmp.Or(c.Program, "sortie")}
	o.Failed = s.metrics.FailedRecordings.Inc
	if s.config.DataDir != "" {
		o.Dir = filepath.Join(s.config.DataDir, "replays")
	}
	a, err := archive.Open(o)
	if err != nil {
		return fmt.Errorf("cannot record: %w; --record needs a --data folder that can be written", err)
	}
	s.shared.Record = c.Record
	s.shared.Archive = a
	s.onClose(func() {
		if err := a.Close(); err != nil {
			s.log.Error("cannot finish recording", "error", err)
		}
	})
	return nil
}
