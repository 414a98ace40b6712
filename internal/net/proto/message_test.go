package proto

import (
	"bytes"
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/limit"
	"github.com/sortie-engine/sortie/internal/net/pack"
	"github.com/sortie-engine/sortie/net/wire"
)

var held = wire.Input{Keys: wire.Shoot, Move: wire.Stick{X: -100, Y: 3}, Aim: limit.Aim}

var fromClient = []Message{
	&Hello{2, 3, "Zoë", "ROOM", true, true, true, 6, "join", "resume", pack.MaxInt, true, "mark", time.Time{}},
	&Leave{}, &UseTool{ToolBack}, &Workbench{true, true, "x"},
	&Ready{true}, &Pause{true}, &Speed{150}, &Skin{3}, &Say{"hello"}, &Seek{600}, &Resync{}, &Ping{math.MaxUint32},
	&Choose{"difficulty", "Easy"},
	&Done{Match: 2, Tick: 300, Held: wire.Input{Keys: wire.Up, Aim: 7}, Taps: wire.Button4},
	&Input{2, Ack{1, 70_000, []uint32{1, 2, 3}, MovesAck{9, 5}}, 1, held, 65535, []KeyChange{{math.MaxUint32, wire.Input{Keys: wire.Up}}, {1, held}}},
}

var fromServer = []Message{
	&Welcome{1, "ROOM", 4, "Zoë", "token", Step, 20 * time.Second, true, true, 9, 5, "mark"},
	&Taken{3}, &Standings{wire.Standings{Match: 2, Outcome: wire.Won, Wave: 3, Rows: []wire.Standing{{Player: 1, Name: "A", Skin: 2, Score: 300}}}},
	&Bye{wire.ReasonFlood, "too fast"}, &Redirect{"192.0.2.1:4242", "ab"}, &Said{2, "Zoë", "hi", 8}, &Notice{NoticeDenied, "no"}, &Pong{7},
	&Playback{40, "cut short"},
	&Nodes{[]Redirect{{"[::1]:4242", "9f2c"}, {"b.example:443", ""}}},
	&Room{100, 3, 1, time.Second, 2, []wire.Seat{{Player: 1, Name: "A", Skin: 2, Ready: true, Away: true}}, 900, true, []Respawn{{1, time.Second}}, []wire.PlayerID{2, 3}, ResumeFor, time.Minute},
	&Match{2, wire.Catalogue{
		Field: fixed.Vec{X: 1, Y: 2}, Seats: 3, ShipSpeed: 4, MissileOffset: fixed.Vec{X: 7, Y: -8},
		Kinds:  []wire.Kind{{Name: "ship", Role: wire.RoleShip, Size: fixed.Vec{X: 9, Y: 10}, Health: 11, Looks: []wire.Look{{Shape: "box", Color: 12, Sprite: []string{"#."}}}}},
		Events: []string{"wave"},
	}},
	&State{Stamp{1, 2, wire.Paused}, Delta{From: 3, Span: 4, Changes: []int64{5, -6}, Events: []Event{{1, 0, 0}}}},
	&Snapshot{Stamp{1, 2, wire.Playing}, Pilot{}, Delta{From: 3}},
	&Snapshot{Pilot: Pilot{HasOwn: true, HasHelm: true, Helm: wire.Helm{Now: wire.Loadout{Speed: 1, Weapon: 2, Level: 3}, Reload: 4, Charge: 5, Protected: 6}}},
	&Snapshot{Pilot: Pilot{HasOwn: true, HasHelm: true, Helm: wire.Helm{
		Coming: [4]wire.Refit{{Due: 1, Loadout: wire.Loadout{Speed: 2, Weapon: 3, Level: 4}}, {Due: 5}},
		Flight: wire.Flight{Turn: 6, Velocity: fixed.Velocity{X: -7, Y: 8}, DashLeft: 9, DashWait: 10, DashVelocity: fixed.Velocity{X: 11, Y: -12}, DashHeld: true},
	}}},
	armed(),
	&Snapshot{
		Stamp{1, 2, wire.Playing}, Pilot{Ack: 3, Lead: -4, Reload: 5, HasOwn: true, Own: fixed.Vec{X: 6, Y: 7}},
		Delta{8, 9, 10, []int64{pack.MaxInt}, []Event{{1, 2, 3, -4, 5, 6, 7, 8, math.MaxUint32}}, true, 11},
	},
}

// armed returns a match with a button and a weapon.
func armed() *Match {
	shot := wire.Shot{Kind: 1, Offset: fixed.Vec{X: 2, Y: -3}, Pierces: true, Course: wire.Course{
		Heading: -4, Speed: 5, Turn: 6, TurnFor: 7, Accel: 8, Limit: 9, Drift: fixed.Velocity{X: 10, Y: 11}, Pull: fixed.Velocity{X: 12, Y: 13}, Age: 14,
	}}
	m := &Match{Catalogue: wire.Catalogue{Kinds: []wire.Kind{{Name: "ship"}, {Name: "dart"}},
		Buttons: []wire.Button{{Key: wire.Button2, Label: "Böller", Speed: 15}},
		Weapons: []wire.Weapon{{Name: "darts", ChargeKey: wire.Button2, Levels: []wire.Volley{{Time: 16, Shots: []wire.Shot{shot}}}, Charges: []wire.Volley{{Time: 17}}}},
	}}
	return m
}

func everyMessage() []Message { return append(append([]Message{}, fromClient...), fromServer...) }

func mustEqual(t *testing.T, data []byte, want Message) {
	t.Helper()
	got, err := NewDecoder().Decode(data)
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty(), cmpopts.EquateComparable(wire.Course{})); err != nil || diff != "" {
		t.Fatalf("%T: %v\n%s", want, err, diff)
	}
}

func TestEveryMessageComesBackAsItWent(t *testing.T) {
	types := map[string]bool{}
	for _, m := range everyMessage() {
		mustEqual(t, Marshal(m), m)
		types[fmt.Sprintf("%T", m)] = true
	}
	for n := range int64(128) {
		if m := NewDecoder().blank(n); m != nil && !types[fmt.Sprintf("%T", m)] {
			t.Errorf("there is no sample of %T", m)
		}
	}
}

func TestLaterVersionsCanAddElementsAndTypes(t *testing.T) {
	extra := []byte{0x82, 0xa1, 'k', 0x91, 0xcb, 0, 0, 0, 0, 0, 0, 0, 0, 0xc0, 0xd4, 1, 2} // a map with a float and an extension
	for _, m := range everyMessage() {
		if s, ok := m.(*Snapshot); ok && !s.HasChecksum {
			continue // its optional elements come first
		}
		data := append(Marshal(m), extra...)
		data[0]++
		mustEqual(t, data, m)
	}
	mustEqual(t, append([]byte{0x92, 100}, extra...), nil)
}

func TestEveryCutIsAnError(t *testing.T) {
	for _, m := range everyMessage() {
		data := Marshal(m)
		for n := range data {
			if _, err := NewDecoder().Decode(data[:n]); err == nil {
				t.Errorf("the first %d bytes of %T pass", n, m)
			}
		}
	}
}

func TestBadMessagesNameTheirFault(t *testing.T) {
	for want, data := range map[string][]byte{
		"want an array":       {0x80},
		"claims a length":     {0xdd, 0x7f, 0xff, 0xff, 0xff},
		"1 bytes follow":      {0x91, typeResync, 0},
		"lacks 1":             {0x91, typeReady},
		"nests more than 8":   append(append([]byte{0x92, typeResync}, bytes.Repeat([]byte{0x91}, 9)...), 0),
		"not UTF-8":           {0x92, typeSay, 0xa1, 0xff},
		"want a string":       {0x92, typeSay, 0xc4, 1, 'x'},
		"not nil":             {0x92, typeSeek, 0xc0},
		"-1 is out of range":  {0x92, typeSeek, 0xff},
		"300 is out of range": {0x94, typeSaid, 0xcd, 1, 44, 0xa0, 0xa0},
		"is too large":        {0x92, typeSeek, 0xcf, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff},
		"in threes":           {0x9a, typeInput, 1, 1, 1, 0x90, 0, 0, 0, 0, 0x91, 0},
		"an axis beyond 100":  Marshal(&Done{Held: wire.Input{Move: wire.Stick{Y: -101}}}),
		"the limit is 96":     Marshal(&Input{Changes: make([]KeyChange, MaxKeyChanges+1)}),
	} {
		if _, err := NewDecoder().Decode(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%x: got %v, want %q", data, err, want)
		}
	}
}

func TestSnapshotOverheadIsABound(t *testing.T) {
	const most = math.MaxUint32
	loadout := wire.Loadout{Speed: most, Weapon: limit.Weapons, Level: limit.Volleys}
	refit, fast := wire.Refit{Due: math.MaxUint16, Loadout: loadout}, fixed.Velocity{X: math.MinInt32, Y: math.MinInt32}
	helm := wire.Helm{
		Now: loadout, Coming: [...]wire.Refit{refit, refit, refit, refit}, Reload: most, Charge: most, Protected: math.MaxUint16,
		Flight: wire.Flight{Turn: fixed.Turn - 1, Velocity: fast, DashLeft: math.MaxUint16, DashWait: most, DashVelocity: fast, DashHeld: true},
	}
	m := &Snapshot{
		Stamp{most, most, wire.GameOver}, Pilot{math.MaxUint16, -2 * MaxLead, math.MaxUint16, true, fixed.Vec{X: 1 << 40, Y: 1 << 40}, true, helm},
		Delta{most, 1 << 30, 1 << 30, make([]int64, 16), make([]Event, 16), true, most},
	}
	if overhead := len(Marshal(m)) - 16 - 16*4; overhead > SnapshotOverhead {
		t.Errorf("the overhead can be %d bytes", overhead)
	}
}

func TestAfterWraps(t *testing.T) {
	if !After[uint16](2, 65535) || After[uint16](65535, 2) || After[uint32](5, 5) || !After[uint32](0, math.MaxUint32) {
		t.Error("After does not follow the wrap")
	}
}

// fuzzMessages holds the decoder to this: what it accepts, it reads the same once written again.
func fuzzMessages(f *testing.F, seeds []Message) {
	for _, m := range seeds {
		f.Add(Marshal(m))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if m, err := NewDecoder().Decode(data); err == nil && m != nil {
			mustEqual(t, Marshal(m), m)
		}
	})
}

func FuzzFromClient(f *testing.F) { fuzzMessages(f, fromClient) }
func FuzzFromServer(f *testing.F) { fuzzMessages(f, fromServer) }
