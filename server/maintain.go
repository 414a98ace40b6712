package server

import (
	"context"
	"time"

	"golang.org/x/time/rate"

	"github.com/sortie-engine/sortie/server/internal/metrics/load"
	"github.com/sortie-engine/sortie/server/internal/room"
)

// sample is replaced by tests, in whose virtual time the processor's means nothing.
var sample = func(s *Server) load.Sample { return s.metrics.Sample() }

// maintain measures the load, looks for stuck rooms, and keeps the certificate current.
func (s *Server) maintain(ctx context.Context) {
	measure, watch, minute := time.Tick(load.Every), time.Tick(room.WatchEvery), time.Tick(time.Minute)
	overloaded := rate.Sometimes{Interval: time.Minute}
	for {
		select {
		case <-ctx.Done():
			return
		case <-measure:
			s.rooms.Measure(sample(s))
		case <-watch:
			s.shared.Pulse.Freezes(time.Now())
			for _, r := range s.rooms.List() {
				r.Watch()
			}
			if n := s.rooms.Describe(); n.Overloaded {
				overloaded.Do(func() {
					s.log.Warn("the server is overloaded, and opens no new rooms", "load_percent", n.Load, "players", n.Players.Now)
				})
			}
		case now := <-minute:
			s.gate.Forget(now)
			if err := s.ReloadCertificate(); err != nil {
				s.log.Error("cannot refresh the certificate", "error", err)
			}
		}
	}
}
