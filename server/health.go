package server

import (
	"fmt"
	"net/http"

	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// maxScrapes bounds the work that an open health port can be made to do at once.
const maxScrapes = 64

func (s *Server) healthRoutes() *http.ServeMux {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	mux.HandleFunc("GET /readyz", func(w http.ResponseWriter, _ *http.Request) {
		switch node := s.rooms.Describe(); {
		case node.Draining:
			http.Error(w, "draining", http.StatusServiceUnavailable)
		case node.Overloaded:
			http.Error(w, "overloaded", http.StatusServiceUnavailable)
		default:
			fmt.Fprintln(w, "ready")
		}
	})
	mux.Handle("GET /metrics", promhttp.HandlerFor(s.metrics.Registry, promhttp.HandlerOpts{MaxRequestsInFlight: maxScrapes}))
	return mux
}

// HealthAddr returns the HOST:PORT that Config.Health asked for, or "".
func (s *Server) HealthAddr() string { return s.health }

// Overloaded says whether load is keeping the server from opening rooms.
func (s *Server) Overloaded() bool { return s.rooms.Describe().Overloaded }
