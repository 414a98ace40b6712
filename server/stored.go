package server

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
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
)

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
