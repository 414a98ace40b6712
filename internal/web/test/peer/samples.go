package main

import (
	"time"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
)

var catalogue = wire.Catalogue{
	Field: fixed.Vec{X: 1920 * fixed.Pixel, Y: 1080 * fixed.Pixel}, Seats: 4,
	ShipSpeed:     200 * fixed.PixelPerSecond,
	MissileOffset: fixed.Vec{X: 64 * fixed.Pixel, Y: 15 * fixed.Pixel},
	Kinds: []wire.Kind{
		{Name: "ship", Role: wire.RoleShip, Size: fixed.Vec{X: 64 * fixed.Pixel, Y: 30 * fixed.Pixel}, Health: 100,
			Looks: []wire.Look{{Color: 0x4de1ff, Sprite: []string{"#+.", "-o#"}}}},
		{Name: "missile", Role: wire.RolePlayerMissile, Size: fixed.Vec{X: 16 * fixed.Pixel, Y: 8 * fixed.Pixel}},
		{Name: "basic", Role: wire.RoleEnemy, Size: fixed.Vec{X: 40 * fixed.Pixel, Y: 40 * fixed.Pixel}, Health: 30,
			Looks: []wire.Look{{Shape: "ring", Color: 0xff0000}}},
	},
	Events: []string{wire.EventWave, wire.EventDamaged},
}

// samples returns one message of every type, in the order of the types.
func samples() (encoded [][]byte) {
	stamp := proto.Stamp{Match: 7, Tick: 4_000_000_000, Mode: wire.Paused}
	delta := proto.Delta{From: 70_000, Span: 2, Changes: []int64{-5, 0}, Events: []proto.Event{{1, 1, 2, 20, 3, 0, -7, 300, 9}}}
	piece := delta
	piece.Left, piece.HasChecksum = 4, true
	for _, m := range []proto.Message{
		&proto.Hello{MinVersion: proto.MinVersion, MaxVersion: proto.MaxVersion, Name: "Zoë", Room: "DEN", Lockstep: true, Seed: 1 << 40},
		&proto.Ready{On: true}, &proto.Pause{On: true}, &proto.Speed{Percent: 150}, &proto.Skin{Skin: 6},
		&proto.Say{Text: "hi"}, &proto.Done{Match: 1, Tick: 3, Held: wire.Input{Keys: wire.Up}}, &proto.Seek{Tick: 600},
		&proto.Resync{}, &proto.Input{Match: 1, Clock: 9, Changes: []proto.KeyChange{{Tick: 8, Input: wire.Input{Keys: wire.Shoot}}}}, &proto.Ping{Stamp: 5},
		&proto.Leave{}, &proto.UseTool{Tool: proto.ToolBack},

		&proto.Welcome{Version: 1, Room: "DEN", Player: 2, Name: "Zoë 🚀", ResumeToken: "secret", Step: proto.Step, Hold: 20 * time.Second, Replay: true, Seq: 65535, Taken: 9, ChatMark: "4.9f"},
		&proto.Bye{Code: "room-full", Text: "all 4 seats are taken"},
		&proto.Redirect{Address: "[::1]:4242", Pin: "9f2c"},
		&proto.Room{Speed: 200, Wave: 3, Host: 1, Countdown: 5 * time.Second, Spectators: 6, Length: 36_000, Revive: true,
			Awaited: []wire.PlayerID{2}, Waits: 10 * time.Minute, Stops: time.Minute,
			Seats: []wire.Seat{{Player: 1, Name: "Ada", Skin: 4, Ready: true}, {Player: 2, Name: "Bo", Skin: 1, Away: true}}},
		&proto.Match{Number: 7, Catalogue: catalogue},
		&proto.State{Stamp: stamp, Delta: delta},
		&proto.Said{Player: 1, Name: "Ada", Text: "<b>hi</b>", Line: 12},
		&proto.Notice{Code: proto.NoticeDenied, Text: "only the host may pause"},
		&proto.Snapshot{Stamp: stamp, Delta: piece, Pilot: proto.Pilot{Ack: 300, Lead: -2, Reload: 17, HasOwn: true, Own: fixed.Vec{X: 1 << 40, Y: 5}}},
		&proto.Pong{Stamp: 5},
		&proto.Standings{Standings: wire.Standings{Match: 7, Outcome: wire.Won, Wave: 3, Rows: []wire.Standing{{Player: 1, Name: "Ada", Skin: 4, Score: 300}}}},
		&proto.Taken{Count: 9},
		&proto.Workbench{Marked: true, Problem: "boss.go:3"},
		&proto.Nodes{Others: []proto.Redirect{{Address: "[::1]:4242", Pin: "9f2c"}}},
	} {
		encoded = append(encoded, proto.Marshal(m))
	}
	return encoded
}
