package server

import (
	"time"

	"github.com/sortie-engine/sortie/server/internal/metrics/load"
)

// SampleWith has servers that start from now on measure their load by f.
func SampleWith(f func(load.Sample) load.Sample) (restore func()) {
	before := sample
	sample = func(s *Server) load.Sample { return f(before(s)) }
	return func() { sample = before }
}

// BuildIs has servers that start from now on take themselves for another build.
func BuildIs(name string) (restore func()) {
	before := thisBuild
	thisBuild = func() string { return name }
	return func() { thisBuild = before }
}

// Scores returns what GET /scores gives, for a server that has no TCP port.
func (s *Server) Scores() ([]byte, error) { return s.board.Load().View() }

// PauseHandshakes holds up the queue.
func (s *Server) PauseHandshakes(d time.Duration) { s.gate.Pause(d) }
