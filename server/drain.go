package server

import "context"

// Drain stops the server gently. At once it is not ready, admits nobody new
// and tells its players; each room then closes as its match ends. When the last
// has, or ctx ends, Drain closes the server. It returns ctx's error if matches
// were cut short.
func (s *Server) Drain(ctx context.Context) error {
	defer s.Close()
	return s.drain(ctx)
}

func (s *Server) drain(ctx context.Context) error {
	rooms := s.rooms.Drain()
	s.log.Info("draining", "rooms", len(rooms))
	deadline, _ := ctx.Deadline()
	for _, r := range rooms {
		go r.Drain(deadline) // a stuck room must not hold up the others
	}
	for _, r := range rooms {
		select {
		case <-r.Context().Done():
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}
