package main

import (
	"log"
	"math"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/gametest/hazards"
	"github.com/sortie-engine/sortie/internal/net/delta"
	"github.com/sortie-engine/sortie/internal/net/pack"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/net/wire"
)

// An encounter is one of the scenes of package hazards, as it was played.
type encounter struct {
	Name  string  `json:"name"`
	Slack int     `json:"slack"`
	First uint32  `json:"first"`
	Match []byte  `json:"match"`
	Ticks []truth `json:"ticks"`
}

// A truth is the world after a tick, and what the server then sent.
type truth struct {
	Messages [][]byte `json:"messages"`
	Ship     box      `json:"ship"`
	Hurt     bool     `json:"hurt"`
	Hazards  []box    `json:"hazards"`
}

// A box is in pixels and radians.
type box struct {
	ID    uint32  `json:"id"`
	Look  uint8   `json:"look"`
	X     float64 `json:"x"`
	Y     float64 `json:"y"`
	Width float64 `json:"width"`
	Angle float64 `json:"angle"`
}

func boxOf(e wire.Entity) box {
	const pixel = float64(fixed.Pixel)
	return box{e.ID, e.Look, float64(e.Pos.X) / pixel, float64(e.Pos.Y) / pixel, float64(e.Size.X) / pixel, 2 * math.Pi * float64(e.Rotation) / float64(fixed.Turn)}
}

func encounters() (all []encounter) {
	for _, scene := range hazards.Scenes {
		all = append(all, meet(&scene))
	}
	return all
}

func meet(scene *hazards.Scene) encounter {
	w := must(scene.World())
	catalogue, source := w.Rules().Catalogue(), &rules.Of(w.Engine()).Scene
	out := encounter{Name: scene.Name, Slack: scene.Slack, First: w.Tick() + 1, Match: proto.Marshal(&proto.Match{Number: 1, Catalogue: catalogue})}
	publisher, view := delta.NewPublisher(&catalogue, source, w.Tick()), delta.NewView(&catalogue)
	var feed delta.Feed
	feed.Start(publisher)

	for tick := range hazards.Ticks {
		before, _ := w.Ship(1)
		if err := w.ApplyKeys(1, hazards.Keys(tick), 0); err != nil {
			log.Fatal(err)
		}
		w.Step()
		publisher.AddTick(w.Tick(), nil)
		after, _ := w.Ship(1)
		now := truth{Hurt: after.Health < before.Health, Hazards: []box{}, Messages: [][]byte{}}
		for _, e := range source.Entities(nil) {
			if catalogue.Kinds[e.Kind].Role == wire.RoleShip {
				now.Ship = boxOf(e)
			} else {
				now.Hazards = append(now.Hazards, boxOf(e))
			}
		}
		if tick%proto.TicksPerCycle == 0 {
			publisher.Publish(w.Tick())
			now.Messages = send(&feed, view, proto.Stamp{Match: 1, Tick: w.Tick(), Mode: wire.Playing})
		}
		out.Ticks = append(out.Ticks, now)
	}
	return out
}

// send returns a cycle's messages to a client that loses none.
func send(feed *delta.Feed, view *delta.View, stamp proto.Stamp) (messages [][]byte) {
	if d, ok := feed.State(); ok {
		messages = append(messages, proto.Marshal(&proto.State{Stamp: stamp, Delta: d}))
	}
	pieces, _ := feed.Pieces(1<<20, 4)
	for _, piece := range pieces {
		out := pack.NewWriter()
		proto.EncodeSnapshot(out, stamp, proto.Pilot{}, piece)
		messages = append(messages, out.Bytes())
	}
	for _, message := range messages {
		apply(view, message)
	}
	ack := proto.Ack{States: 1}
	view.Ack(&ack)
	feed.Ack(&ack)
	return messages
}
