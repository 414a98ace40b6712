package front

import (
	"net"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sortie-engine/sortie/server/internal/metrics"
)

func TestHandshakesQueueBehindThoseWhoResume(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := NewGate(GateLimits{Places: 10, ConnectionsPerAddress: 4, HandshakeRate: 1e6, CodeAttempts: 1}, metrics.New())
		player, stranger := &net.UDPAddr{IP: net.IPv4(192, 0, 2, 1)}, &net.UDPAddr{IP: net.IPv4(192, 0, 2, 2)}
		wait := func(from net.Addr) time.Duration {
			ctx, err := g.Queue(t.Context(), from)
			place, queued := ctx.Value(turnKey{}).(turn)
			if err != nil || !queued {
				return -1
			}
			return max(g.queue.until(place), 0)
		}
		crowd := func() (longest time.Duration) {
			for d := wait(stranger); d >= 0 && longest < time.Minute; d = wait(stranger) {
				longest = d
			}
			return longest
		}

		g.Seated(player)()
		g.Forget(time.Now())
		if g.Retry() || wait(stranger) != 0 {
			t.Error("the first handshake is held up")
		}
		if longest := crowd(); longest.Round(100*time.Millisecond) != maxWait {
			t.Errorf("the last of a crowd waits for %v", longest)
		}
		if !g.Retry() {
			t.Error("a long queue takes unproven addresses")
		}
		if d := wait(player); d != 0 {
			t.Errorf("a player who resumes waits for %v", d)
		}
		time.Sleep(returnWithin / 2)
		if g.Pause(time.Second); wait(stranger) != time.Second || wait(player) != 0 {
			t.Error("a pause should hold up strangers, and only them")
		}
		time.Sleep(returnWithin / 2)
		crowd()
		if wait(player) == 0 {
			t.Error("a player whose seat is long gone goes first")
		}
	})
}
