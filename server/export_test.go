package server

import "github.com/sortie-engine/sortie/server/internal/metrics/load"

// SampleWith has servers that start from now on measure their load by f.
func SampleWith(f func(load.Sample) load.Sample) (restore func()) {
	before := sample
	sample = func(s *Server) load.Sample { return f(before(s)) }
	return func() { sample = before }
}
