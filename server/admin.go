package server

import (
	"encoding/json"
	"net"
	"net/http"
	"net/http/pprof"
	"net/netip"

	"github.com/sortie-engine/sortie/server/internal/front"
)

// startAdmin opens the ports for operators.
func (s *Server) startAdmin() (err error) {
	s.admin, err = s.servePort(s.config.Admin, "--admin", byLocalName(s.AdminHandler()))
	if beyondLoopback(s.admin) {
		s.log.Warn("the admin port has no password, and other machines can reach it; for probes and metrics use --health", "admin", s.admin)
	}
	if err == nil {
		s.health, err = s.servePort(s.config.Health, "--health", s.healthRoutes())
	}
	return err
}

// beyondLoopback says whether other machines can reach a listener's address, which may be "".
func beyondLoopback(address string) bool {
	at, err := netip.ParseAddrPort(address)
	return err == nil && !at.Addr().IsLoopback()
}

// servePort returns the address that it listens on, or "" if it is given none.
func (s *Server) servePort(address, flag string, handler http.Handler) (string, error) {
	if address == "" {
		return "", nil
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return "", front.ListenError(address, flag, err)
	}
	if listener.Addr().(*net.TCPAddr).IP.IsLoopback() {
		handler = byLocalName(handler)
	}
	s.onClose(front.ServeHTTP(front.Limit(listener, 0, nil, s.metrics), handler, s.config.Limits.HTTPTimeout, s.log))
	return listener.Addr().String(), nil
}

// AdminAddr returns the HOST:PORT of the admin routes, or "" if there are none.
func (s *Server) AdminAddr() string { return s.admin }

// AdminHandler serves /healthz, /readyz, /metrics, /rooms, DELETE /scores/ID and /debug/pprof/,
// for a program that has an admin port of its own. It asks for no password.
func (s *Server) AdminHandler() http.Handler {
	mux := s.healthRoutes()
	mux.HandleFunc("GET /rooms", s.serveRooms)
	mux.HandleFunc("DELETE /scores/{id}", notForPages(s.removeScore))
	mux.HandleFunc("/debug/pprof/", notForPages(pprof.Index)) // but not the command line, which may hold a secret
	mux.HandleFunc("/debug/pprof/profile", notForPages(pprof.Profile))
	mux.HandleFunc("/debug/pprof/symbol", notForPages(pprof.Symbol))
	mux.HandleFunc("/debug/pprof/trace", notForPages(pprof.Trace))
	return mux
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
