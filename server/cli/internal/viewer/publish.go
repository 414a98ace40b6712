package viewer

import (
	"bytes"
	"cmp"
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/internal/room/session"
	"github.com/sortie-engine/sortie/server/replay"
)

// newMatch has the client forget what it has seen.
func (w *watcher) newMatch() {
	world := w.playback.World()
	catalogue := world.Rules().Catalogue()
	w.match++
	// Clients count ticks from 0, wherever the world's counter began.
	w.publication, w.room = session.NewPublication(world, &catalogue, w.match, world.Tick()-uint32(w.playback.Ticks())), nil
	w.feed.Start(w.publication.Publisher)
	w.session.Send(w.publication.MatchMessage)
}

func (w *watcher) publish() {
	world := w.playback.World()
	mode := wire.Playing
	switch atEnd := w.playback.Ticks() == w.length; {
	case atEnd && world.Over():
		mode = wire.GameOver
	case atEnd || w.paused:
		mode = wire.Paused
	}
	w.publication.Publish(time.Now(), mode)
	w.publication.SendState(w.session, &w.feed)
	w.announce()
	w.sendEnding()
	w.publication.SendSnapshot(w.session, &w.feed, false, func(bool) proto.Pilot { return proto.Pilot{} })
}

// sendEnding sends the results, and why a cut replay stops, once it has reached its end.
func (w *watcher) sendEnding() {
	if w.playback.Ticks() == w.length && w.ended != w.match {
		w.ended = w.match
		message := &proto.Standings{Standings: w.playback.Standings()}
		message.Match = w.match
		w.send(message)
		if why := whyCut(w.Replay.Info()); why != "" {
			w.send(&proto.Playback{Sought: 100, Cut: why})
		}
	}
}

func whyCut(info replay.Info) string {
	switch {
	case info.Crashed:
		return "The game crashed here, in " + cmp.Or(info.CrashedIn, "the server") + "."
	case info.EndsEarly:
		return "The recording stops here, before its match did: the file is cut short, or was still being written."
	}
	return ""
}

// announce sends a Room message if it has anything new.
func (w *watcher) announce() {
	world := w.playback.World()
	room := &proto.Room{Speed: w.rate, Wave: world.Wave(), Length: uint32(w.length)}
	for i := range world.Rules().Catalogue().Seats {
		id := wire.PlayerID(i + 1)
		if ship, ok := world.Ship(id); ok {
			name := cmp.Or(w.playback.Name(id), proto.DefaultName(id))
			room.Seats = append(room.Seats, wire.Seat{Player: id, Name: name, Skin: ship.Skin})
		}
	}
	if data := proto.Marshal(room); !bytes.Equal(data, w.room) {
		w.room = data
		w.send(room)
	}
}

func (w *watcher) send(m proto.Message) { w.session.Send(proto.Marshal(m)) }
