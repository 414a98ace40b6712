package matchmaker

import (
	"context"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/internal/directory"
	"github.com/sortie-engine/sortie/server/internal/front"
	"github.com/sortie-engine/sortie/server/internal/metrics"
	"github.com/sortie-engine/sortie/server/internal/metrics/load"
	"github.com/sortie-engine/sortie/server/internal/room"
)

// What things cost the modelled core, in seconds. It holds its players until it is heldShare busy.
const (
	joinSeconds, refusalSeconds = 3e-3, 1e-3
	heldShare                   = 0.85
)

// A core is a real matchmaker behind a real queue, and a model of the processor under them.
type core struct {
	*Matchmaker
	gate            *front.Gate
	holds           int
	seated, refused atomic.Int64 // refused after a handshake
	longestWait     atomic.Int64
	lighter         atomic.Bool // each player costs half as much
	mostBehind      float64     // seconds of work that it has owed
}

func startCore(t *testing.T, holds int) *core {
	rules, err := game.NewRules(&game.Design{Name: "empty"})
	if err != nil {
		t.Fatal(err)
	}
	m, log := metrics.New(), slog.New(slog.DiscardHandler)
	shared := &room.Shared{Log: log, Metrics: m, Epoch: time.Now(), Develop: true} // which records nothing
	shared.SetRules(rules)
	c := &core{Matchmaker: New(shared, m, Limits{Rooms: 1e4, Players: 1e4}), holds: holds, gate: front.NewGate(front.GateLimits{}, m)}
	reach := NewReach(nil, log)
	c.UseDirectory(directory.NewAlone(), "", nil, reach)
	c.UseDoor(c.gate)
	var running sync.WaitGroup
	running.Go(func() { c.run(t.Context()) })
	t.Cleanup(func() { running.Wait(); c.Close(); reach.Close() })
	time.Sleep(3 * time.Second)
	return c
}

// run gives the matchmaker samples. Work that does not fit into a period is owed, and
// ticks run late when it is nearly full, or when many join.
func (c *core) run(ctx context.Context) {
	random, length := rand.New(rand.NewPCG(1, 2)), load.Every.Seconds()
	s, behind := load.Sample{Cores: 1}, 0.0
	for seated, refused := 0.0, 0.0; ctx.Err() == nil; time.Sleep(load.Every) {
		joins, refusals := float64(c.seated.Load())-seated, float64(c.refused.Load())-refused
		playing := seated * heldShare / float64(c.holds) * (0.9 + 0.2*random.Float64()) * length
		if c.lighter.Load() {
			playing /= 2
		}
		work := behind + 0.002*length + playing + joins*joinSeconds + refusals*refusalSeconds
		behind = max(work-length, 0)
		c.mostBehind = max(c.mostBehind, behind)
		ticks := seated / 4 * proto.TickRate * length
		if work > 0.97*length || joins > 40 {
			s.LateTicks += ticks / 2
		}
		s.At, s.CPU, s.Ticks = time.Now(), s.CPU+time.Duration((work-behind)*1e9), s.Ticks+ticks
		s.Simulation += time.Duration(playing * 1e9 / 8)
		s.Snapshots, s.Handshakes = s.Snapshots+seated*length/proto.Step.Seconds(), c.metrics.Sample().Handshakes
		c.Measure(s)
		seated, refused = seated+joins, refused+refusals
	}
}

func (c *core) join() {
	began := time.Now()
	if c.gate.Wait(context.Background(), &net.UDPAddr{IP: net.IPv4(192, 0, 2, 1)}) != nil {
		return
	}
	if l, _ := c.Place(&proto.Hello{}); l != nil {
		c.seated.Add(1)
	} else {
		c.refused.Add(1)
	}
	for wait, longest := int64(time.Since(began)), c.longestWait.Load(); wait > longest && !c.longestWait.CompareAndSwap(longest, wait); {
		longest = c.longestWait.Load()
	}
}

// crowds are ways for players to come.
var crowds = map[string]func(c *core, players int){
	"sixteen at a time": func(c *core, players int) {
		var joining sync.WaitGroup
		for range 16 {
			joining.Go(func() {
				for range players / 16 {
					c.join()
				}
			})
		}
		joining.Wait()
	},
	"150 a second": func(c *core, players int) {
		var joining sync.WaitGroup
		for range players {
			joining.Go(c.join)
			time.Sleep(time.Second / 150)
		}
		joining.Wait()
	},
	"750 at once, every five seconds": func(c *core, players int) {
		var joining sync.WaitGroup
		for n := range players {
			if joining.Go(c.join); n%750 == 749 {
				time.Sleep(5 * time.Second)
			}
		}
		joining.Wait()
	},
}

func TestACrowdFillsACoreAndLeavesItToTheSeated(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // which the queue goes by
	for name, come := range crowds {
		for _, size := range []struct{ holds, come int }{{640, 448}, {640, 704}, {640, 1920}, {1000, 3008}, {400, 1200}} {
			t.Run(fmt.Sprint(size, " ", name), func(t *testing.T) {
				synctest.Test(t, func(t *testing.T) {
					c, began := startCore(t, size.holds), time.Now()
					come(c, size.come)
					seated, wait := int(c.seated.Load()), time.Duration(c.longestWait.Load())
					t.Logf("%d are seated and %d refused in %v. The longest wait is %v, and the core is up to %.2f s behind.",
						seated, c.refused.Load(), time.Since(began).Round(time.Second/10), wait.Round(time.Second/10), c.mostBehind)
					if seated < min(size.come, size.holds*9/10) || seated > size.holds*crowdedAt/100 || wait > 10*time.Second || c.mostBehind > 0.75 {
						t.Fail()
					}
				})
			})
		}
	}
}

func TestRoomIsFoundAgainWhileACrowdIsAtTheDoor(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	synctest.Test(t, func(t *testing.T) {
		c := startCore(t, 400)
		crowds["150 a second"](c, 900)
		full := c.seated.Load()
		c.lighter.Store(true)
		if crowds["150 a second"](c, 2400); c.seated.Load() < full*3/2 {
			t.Errorf("%d were seated, and %d once each cost half as much", full, c.seated.Load())
		}
	})
}
