package server

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/server/internal/matchmaker"
	"github.com/sortie-engine/sortie/server/internal/room"
)

const (
	// Rooms leave for other nodes one after another, so that no player's handshake
	// waits behind hundreds. The others play on meanwhile.
	moveEvery = 10 * time.Millisecond
	// A room that cannot be stored is tried again and again. After drainAfter it is drained as well.
	retryEvery, drainAfter = 500 * time.Millisecond, 15 * time.Second
	// storeFor is the least time that rooms have to be stored, so that no deadline ends a match that could go on.
	storeFor = 4 * time.Second
	// togetherWait is how long a lone server keeps a stored room's clients waiting for the other rooms.
	togetherWait = 500 * time.Millisecond
	// forwardFor is how long a node stays, after its last room has left, for the
	// clients that come back to ask where it went.
	forwardFor = 1500 * time.Millisecond
)

// HandOver stops the server without ending its matches. Each room is written to
// the store a last time. In a cluster its clients are sent to another node, which
// takes it up. Those of a lone server keep trying, until the next one to start
// with the same DataDir and port does. A room that cannot be stored is drained,
// and the result is then as for Drain. Storing has a few seconds even if ctx ends sooner.
func (s *Server) HandOver(ctx context.Context) error {
	defer s.Close()
	if s.keeper == nil {
		return s.drain(ctx)
	}
	rooms := s.rooms.Drain()
	s.log.Info("handing rooms over", "rooms", len(rooms))
	h := &handOver{Server: s, HandOver: s.rooms.NewHandOver(), together: make(chan struct{})}
	h.asked, _ = ctx.Deadline()
	h.left.Store(int64(len(rooms)))
	asked, least := ctx, time.Now().Add(storeFor+time.Duration(len(rooms))*moveEvery)
	ctx, h.giveUp = context.WithCancel(context.WithoutCancel(asked))
	defer h.giveUp()
	defer context.AfterFunc(asked, func() {
		pause(ctx, time.Until(least))
		h.giveUp()
	})()

	var moving sync.WaitGroup
	for _, l := range rooms {
		moving.Go(func() { h.move(ctx, s.rooms.Find(l.Code)) })
		if s.config.NATS.URL != "" {
			pause(ctx, moveEvery)
		}
	}
	moved := make(chan struct{})
	go func() { moving.Wait(); close(moved) }()
	select {
	case <-moved:
	case <-ctx.Done(): // a room may be stuck
	}
	if len(s.rooms.List()) > 0 && ctx.Err() != nil {
		return cmp.Or(asked.Err(), ctx.Err())
	}
	if h.sentOn.Load() {
		pause(ctx, forwardFor)
	}
	return nil
}

// A handOver is one call of HandOver.
type handOver struct {
	*Server
	*matchmaker.HandOver
	left     atomic.Int64  // rooms
	together chan struct{} // closed when there are none
	sentOn   atomic.Bool   // players, to another node
	asked    time.Time     // the caller's deadline, or zero
	giveUp   func()
	limit    sync.Once
	givesUp  atomic.Pointer[time.Time] // once a stored room's players are waiting
}

// deadline returns when the server will stop at the latest, or zero if nothing says.
func (h *handOver) deadline() time.Time {
	if end := h.givesUp.Load(); end != nil && (h.asked.IsZero() || end.Before(h.asked)) {
		return *end
	}
	return h.asked
}

// move returns when a room has been released or has ended, or when ctx ends.
func (h *handOver) move(ctx context.Context, l *matchmaker.Listing) {
	for began, draining := time.Now(), false; l != nil && l.Context().Err() == nil && ctx.Err() == nil; pause(ctx, retryEvery) {
		err := h.Release(ctx, l, func(heir *proto.Redirect) { h.stored(ctx, heir) })
		if err == nil {
			return
		}
		if !draining && time.Since(began) >= drainAfter {
			draining = true
			h.metrics.FailedHandOvers.Inc()
			h.log.Warn("a room cannot be stored, and is drained unless that changes", "room", l.Code, "error", err)
			go l.Drain(h.deadline())
		}
	}
}

// stored is called before a room's players are let go.
func (h *handOver) stored(ctx context.Context, heir *proto.Redirect) {
	if heir != nil {
		h.sentOn.Store(true)
		return
	}
	// They wait for the next process at this address, so no drain may outlast their patience.
	h.limit.Do(func() {
		h.givesUp.Store(new(time.Now().Add(room.WaitFor / 2)))
		timer := time.AfterFunc(room.WaitFor/2, h.giveUp)
		context.AfterFunc(ctx, func() { timer.Stop() })
	})
	if h.config.NATS.URL != "" {
		return
	}
	// They all come back at once, and should not find this process.
	if h.left.Add(-1) == 0 {
		h.front.StopAccepting()
		close(h.together)
	}
	select {
	case <-h.together:
	case <-time.After(togetherWait):
	}
}

func pause(ctx context.Context, d time.Duration) {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}
