package server

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/server/internal/matchmaker"
	"github.com/sortie-engine/sortie/server/internal/room"
	"github.com/sortie-engine/sortie/server/internal/room/shelf"
)

const (
	// staleAfter is how long rooms keep in the data folder. Clients give up
	// sooner, but a player who reloads the page still finds their seat.
	staleAfter = 2 * time.Minute
	// storeTimeout is how long a stored room's clients are kept waiting for the other rooms.
	storeTimeout = 500 * time.Millisecond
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
	moved, until := s.moveAll(ctx, rooms, movers, movePause, dispatcher.Courier), time.Now().Add(forwardFor)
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
	var next, moved atomic.Int64
	for range atOnce {
		moving.Go(func() {
			for i := int(next.Add(1)) - 1; i < len(rooms) && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				l := &rooms[i]
				if err := l.HandOver(courier(l)); err != nil {
					s.metrics.FailedHandOvers.Inc()
					s.log.Warn("a room cannot move, and is drained", "room", l.Code, "error", err)
					continue
				}
				moved.Add(1)
				pause(ctx, gap)
			}
		})
	}
	moving.Wait()
	return moved.Load()
}

func (s *Server) shelf() shelf.Shelf { return shelf.Shelf(filepath.Join(s.config.DataDir, "rooms")) }

// storeAll takes the rooms to the data folder. Their clients are let go only
// once the server takes no new ones, since they all come back at once.
func (s *Server) storeAll(ctx context.Context, rooms []matchmaker.Listing) {
	var stored atomic.Int64
	release, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	s.moveAll(ctx, rooms, len(rooms), 0, func(l *matchmaker.Listing) room.Courier {
		return func(parcel []byte) (*proto.Redirect, error) {
			if s.config.DataDir == "" {
				return nil, errors.New("the server has no data folder")
			}
			if err := s.shelf().Put(l.Code, parcel); err != nil {
				return nil, err
			}
			s.rooms.Stored(l.Code)
			if int(stored.Add(1)) == len(rooms) {
				s.front.StopAccepting()
				cancel()
			}
			<-release.Done()
			return nil, nil
		}
	})
}

// restoreRooms starts the rooms that the last process left in the data folder.
func (s *Server) restoreRooms() {
	if s.config.DataDir == "" {
		return
	}
	s.shelf().TakeAll(room.MaxParcel, func(parcel []byte) error {
		a, err := room.Unpack(s.shared, parcel)
		if err != nil {
			return err
		}
		if age := time.Since(a.Written); age > staleAfter {
			return fmt.Errorf("it is stale: it was written %v ago, and rooms keep for %v", age.Round(time.Second), staleAfter)
		}
		return s.rooms.Restore(a)
	}, func(file string, err error) {
		s.log.Warn("a stored room cannot be taken up, and is set aside", "file", file, "error", err)
	})
	if n := len(s.rooms.List()); n > 0 {
		s.log.Info("took up the rooms of the last process", "rooms", n)
	}
}

// thisBuild tells this program from another build, or is empty if it cannot. It
// is first called at start-up, since a deploy replaces the file.
var thisBuild = sync.OnceValue(func() string {
	name, _ := os.Executable()
	f, err := os.Open(name)
	if err != nil {
		return ""
	}
	defer f.Close()
	sum := crc32.NewIEEE()
	size, err := io.Copy(sum, f)
	if err != nil {
		return ""
	}
	return fmt.Sprintf("%d-%08x", size, sum.Sum32())
})
