package server

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sortie-engine/sortie/server/internal/matchmaker"
	"github.com/sortie-engine/sortie/server/internal/room"
)

const (
	// Rooms leave for other nodes a few at a time, so that no player's handshake
	// waits behind hundreds. The others play on meanwhile.
	movers, movePause = 2, 20 * time.Millisecond
	// forwardFor is how long a node stays, after its last room has left, for the
	// clients that come back to ask where it went.
	forwardFor = 1500 * time.Millisecond
)

// HandOver stops the server without ending its matches. In a cluster each room
// moves to another node, and its clients follow. A server that stands alone
// writes its rooms to the DataDir, where the next one to start takes them up.
// A room that cannot move is drained, and the result is then as for Drain.
func (s *Server) HandOver(ctx context.Context) error {
	defer s.Close()
	s.rooms.Drain()
	for s.rooms.Expected() > 0 && ctx.Err() == nil { // from a node that is stopping too
		pause(ctx, movePause)
	}
	rooms := s.rooms.List()
	s.log.Info("handing rooms over", "rooms", len(rooms))
	dispatcher := s.rooms.NewDispatcher(s.setup.Load().JoinKey)
	if dispatcher == nil {
		s.storeAll(ctx, rooms)
		return s.drain(ctx)
	}
	moved := s.moveAll(ctx, rooms, movers, movePause, dispatcher.Courier)
	until := time.Now().Add(forwardFor)
	err := s.drain(ctx)
	if moved > 0 {
		pause(ctx, time.Until(until))
	}
	return err
}

func pause(ctx context.Context, d time.Duration) {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}

// moveAll hands rooms to their couriers, so many at once, and returns how many went.
func (s *Server) moveAll(ctx context.Context, rooms []matchmaker.Listing, atOnce int, gap time.Duration, courier func(*matchmaker.Listing) room.Courier) int64 {
	var moving sync.WaitGroup
	var moved atomic.Int64
	slots := make(chan struct{}, atOnce)
	for _, l := range rooms {
		slots <- struct{}{}
		if ctx.Err() != nil {
			break
		}
		moving.Go(func() {
			defer func() { <-slots }()
			if err := l.HandOver(courier(&l)); err != nil {
				s.metrics.FailedHandOvers.Inc()
				s.log.Warn("a room cannot move, and is drained", "room", l.Code, "error", err)
				return
			}
			moved.Add(1)
			pause(ctx, gap)
		})
	}
	moving.Wait()
	return moved.Load()
}
