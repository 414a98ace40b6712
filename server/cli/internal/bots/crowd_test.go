package bots_test

import (
	"net"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/internal/net/transport"
	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/cli/internal/bots"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/internal/servertest"
	"github.com/sortie-engine/sortie/systems/choice"
	"github.com/sortie-engine/sortie/systems/enemy"
	"github.com/sortie-engine/sortie/systems/script"
	"github.com/sortie-engine/sortie/systems/ship"
	"github.com/sortie-engine/sortie/systems/stage"
)

func play(t *testing.T, players int, link transport.Link, o client.Options, duration time.Duration) (s bots.Summary) {
	synctest.Test(t, func(t *testing.T) {
		l := servertest.Start(t, server.Config{Game: game.Options{Seed: 1}})
		o.Pin, o.ListenPacket = l.Pin(), l.Network.Host(link).ListenPacket
		crowd, err := bots.Join(t.Context(), bots.Options{Address: l.Addr(), Players: players, Client: o})
		if err != nil {
			t.Fatal(err)
		}
		s = crowd.Play(t.Context(), duration, nil)
	})
	if s.Joined != players || s.Desyncs+s.Disconnects != 0 || s.Lost != 0 {
		t.Errorf("%+v", s)
	}
	return s
}

func TestBotsPlaySeveralWavesOnSmallSnapshots(t *testing.T) {
	s := play(t, 8, servertest.Good, client.Options{}, 45*time.Second)
	if s.Rooms != 2 || s.Wave < 4 || s.SnapshotsPerSecond < 19.9 || s.SnapshotsPerSecond > 20.1 || s.BytesPerSnapshot > 100 ||
		s.InputDelayP99 != 50 || s.MissedCycles != 0 {
		t.Errorf("%+v", s)
	}
}

func TestLossShowsAsMissedCyclesAndAsForcedOnlyIfAsked(t *testing.T) {
	for _, losing := range []bool{false, true} {
		s := play(t, 4, transport.Link{RoundTrip: 10 * time.Millisecond, Loss: 0.2}, client.Options{LosingPackets: losing}, 10*time.Second)
		if s.MissedCycles < 100 || (s.ForcedCycles > 100) != losing || (s.ForcedCycles == 0) == losing {
			t.Errorf("%+v", s)
		}
	}
}

func TestLockstepBotsRunAsFastAsTheLinkAllows(t *testing.T) {
	if s := play(t, 4, transport.Link{RoundTrip: 2 * time.Millisecond}, client.Options{Lockstep: true}, time.Second); s.TicksPerSecond < 1400 {
		t.Errorf("%+v", s)
	}
}

func TestBotsAnswerAndSkilledOnesAim(t *testing.T) {
	post := &enemy.Kind[struct{}]{Name: "post", Health: 1, Looks: gametest.Box, Script: script.Wait(100 * fixed.Second)}
	offer := &choice.Offer{Name: "cards", Title: "Pick", Time: 600 * fixed.Second, Cards: []choice.Card{{Title: "One"}, {Title: "Two"}}}
	var posts []script.Step
	for i := range 6 {
		posts = append(posts, script.Spawn(post, script.At(fixed.Pixels(300+250*i, 100+i%2*800))))
	}
	rules := gametest.Rules(t, "", &game.Design{Name: "range", Controls: ship.TwinStick, Plugins: []ecs.Plugin{&stage.Campaign{Name: "stages", Stages: []script.Step{
		script.Ask(offer), script.Seq(append(posts, script.Until(script.Cleared))...), script.Wait(600 * fixed.Second),
	}}}})
	for skilled, want := range map[bool]int{false: 2, true: 3} {
		synctest.Test(t, func(t *testing.T) {
			l := servertest.Start(t, server.Config{Rules: rules})
			crowd, err := bots.Join(t.Context(), bots.Options{Address: l.Addr(), Players: 1, Skilled: skilled, Client: client.Options{
				Pin: l.Pin(), ListenPacket: l.Network.Host(servertest.Good).ListenPacket,
			}})
			gametest.Must(t, err)
			gametest.Equal(t, "the stage reached", crowd.Play(t.Context(), 25*time.Second, nil).Wave, want)
		})
	}
}

type counted struct {
	net.PacketConn
	sent *atomic.Int64
}

func (c counted) WriteTo(packet []byte, to net.Addr) (int, error) {
	c.sent.Add(1)
	return c.PacketConn.WriteTo(packet, to)
}

// A snapshot's acknowledgement goes in the packet of the input that answers it.
func TestAClientSendsOnePacketACycle(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := servertest.Start(t, server.Config{Game: game.Options{Invulnerable: true}})
		var sent atomic.Int64
		crowd, err := bots.Join(t.Context(), bots.Options{Address: l.Addr(), Players: 1, Client: client.Options{
			Pin: l.Pin(),
			ListenPacket: func() (net.PacketConn, error) {
				socket, err := l.Network.Host(servertest.Good).ListenPacket()
				return counted{socket, &sent}, err
			},
		}})
		if err != nil {
			t.Fatal(err)
		}
		sent.Store(0)
		if s := crowd.Play(t.Context(), 10*time.Second, nil); s.SnapshotsPerSecond < 19 || sent.Load() > 225 {
			t.Errorf("%d packets in 200 cycles: %+v", sent.Load(), s)
		}
	})
}
