package viewer

import (
	"bytes"
	"cmp"
	"slices"
	"time"

	"github.com/sortie-engine/sortie/internal/net/delta"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/replay"
)

// newMatch has the client forget what it has seen.
func (s *show) newMatch() {
	catalogue := s.playback.World().Rules().Catalogue()
	s.match++
	s.publisher, s.room = delta.NewPublisher(&catalogue, &rules.Of(s.playback.World().Engine()).Scene, 0), nil
	s.feed.Start(s.publisher)
	s.send(&proto.Match{Number: s.match, Catalogue: catalogue})
}

// addEvents passes on the last tick's events. Clients count ticks from 0,
// wherever the world's counter began.
func (s *show) addEvents() {
	tick, events := uint32(s.playback.Ticks()), slices.Clone(s.playback.World().Events())
	for i := range events {
		events[i].Tick = tick
	}
	s.publisher.AddTick(tick, events)
}

func (s *show) publish() {
	world := s.playback.World()
	stamp := proto.Stamp{Match: s.match, Tick: uint32(s.playback.Ticks()), Mode: wire.Playing}
	switch atEnd := s.playback.Ticks() == s.length; {
	case atEnd && world.Over():
		stamp.Mode = wire.GameOver
	case atEnd || s.paused:
		stamp.Mode = wire.Paused
	}
	if stamp.Mode != s.mode {
		s.mode = stamp.Mode
		s.publisher.Touch()
	}
	s.publisher.Publish(stamp.Tick)
	s.frame.Stamp, s.frame.Now, s.frame.Interval = stamp, time.Now(), proto.Step
	s.session.SendState(&s.frame, &s.feed)
	s.announce()
	s.sendEnding()
	s.session.SendSnapshot(&s.frame, &s.feed, false, func(bool) proto.Pilot { return proto.Pilot{} })
}

// sendEnding sends the results, and why a cut replay stops, once it has reached its end.
func (s *show) sendEnding() {
	if s.playback.Ticks() == s.length && s.ended != s.match {
		s.ended = s.match
		message := &proto.Standings{Standings: s.playback.Standings()}
		message.Match = s.match
		s.send(message)
		if why := whyCut(s.Replay.Info()); why != "" {
			s.send(&proto.Playback{Sought: 100, Cut: why})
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
func (s *show) announce() {
	world := s.playback.World()
	room := &proto.Room{Speed: s.rate, Wave: world.Wave(), Length: uint32(s.length)}
	for i := range world.Rules().Catalogue().Seats {
		id := wire.PlayerID(i + 1)
		if ship, ok := world.Ship(id); ok {
			name := cmp.Or(s.playback.Name(id), proto.DefaultName(id))
			room.Seats = append(room.Seats, wire.Seat{Player: id, Name: name, Skin: ship.Skin})
		}
	}
	if data := proto.Marshal(room); !bytes.Equal(data, s.room) {
		s.room = data
		s.send(room)
	}
}

func (s *show) send(m proto.Message) { s.session.Send(proto.Marshal(m)) }
