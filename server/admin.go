package server

import (
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/http/pprof"
	"net/netip"
	"strings"

	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/sortie-engine/sortie/server/internal/front"
)

func (s *Server) startAdmin() error {
	if s.config.Admin == "" {
		return nil
	}
	listener, err := net.Listen("tcp", s.config.Admin)
	if err != nil {
		return front.ListenError(s.config.Admin, "--admin", err)
	}
	s.admin = listener.Addr()
	handler := s.AdminHandler()
	if s.admin.(*net.TCPAddr).IP.IsLoopback() {
		handler = localOnly(handler)
	}
	s.onClose(front.ServeHTTP(front.Limit(listener, 0, s.metrics), handler, s.config.Limits.HTTPTimeout, s.log))
	return nil
}

// AdminHandler serves /healthz, /readyz, /metrics, /rooms and /debug/pprof/,
// for a program that has an admin port of its own. It asks for no password.
func (s *Server) AdminHandler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	mux.HandleFunc("GET /readyz", func(w http.ResponseWriter, _ *http.Request) {
		if s.rooms.Ready() {
			fmt.Fprintln(w, "ready")
		} else {
			http.Error(w, "draining", http.StatusServiceUnavailable)
		}
	})
	mux.Handle("GET /metrics", promhttp.HandlerFor(s.metrics.Registry, promhttp.HandlerOpts{}))
	mux.HandleFunc("GET /rooms", s.serveRooms)
	mux.HandleFunc("/debug/pprof/", pprof.Index) // but not the command line, which may hold a secret
	mux.HandleFunc("/debug/pprof/profile", pprof.Profile)
	mux.HandleFunc("/debug/pprof/symbol", pprof.Symbol)
	mux.HandleFunc("/debug/pprof/trace", pprof.Trace)
	return mux
}

// localOnly refuses a request made to a name that merely resolves to loopback,
// which is how a web page would reach the admin port from an operator's browser.
func localOnly(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host, _, err := net.SplitHostPort(r.Host)
		if err != nil {
			host = strings.Trim(r.Host, "[]")
		}
		if _, err := netip.ParseAddr(host); err != nil && !strings.EqualFold(host, "localhost") {
			http.Error(w, "ask for the admin address by its IP address or as localhost", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func (s *Server) serveRooms(w http.ResponseWriter, _ *http.Request) {
	type roomJSON struct {
		Code       string `json:"code"`
		Public     bool   `json:"public"`
		Lockstep   bool   `json:"lockstep"`
		Mode       string `json:"mode"`
		Match      uint32 `json:"match"`
		Wave       int    `json:"wave"`
		Players    int    `json:"players"`
		Seats      int    `json:"seats"`
		Spectators int    `json:"spectators"`
	}
	rooms := []roomJSON{}
	for _, l := range s.rooms.List() {
		status := l.Status()
		players, spectators := l.Taken()
		rooms = append(rooms, roomJSON{l.Code, l.Public, l.Lockstep, status.Mode.String(), status.Match, status.Wave, players, status.Seats, spectators})
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(map[string]any{"rooms": rooms})
}
