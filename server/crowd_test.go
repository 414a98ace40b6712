package server_test

import (
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/gametest/storm"
	"github.com/sortie-engine/sortie/internal/net/transport"
	play "github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/internal/servertest"
	"github.com/sortie-engine/sortie/systems"
)

func TestEachLineGetsAsMuchOfACrowdAsItCanTake(t *testing.T) {
	var mu sync.Mutex
	places := map[uint32]map[uint32]fixed.Vec{} // by tick and id
	witness := everyTick("zz-witness", func(w *ecs.World, _ *systems.Game) {
		mu.Lock()
		defer mu.Unlock()
		if scene := &play.Of(w).Scene; w.Tick()%3 == 0 {
			places[w.Tick()] = map[uint32]fixed.Vec{}
			for _, e := range scene.Entities(nil) {
				places[w.Tick()][e.ID] = e.Pos
			}
		}
	})
	config := server.Config{Rules: rules(t, "[waves]\nfirst = 600", storm.Circling(1000, false), witness), Game: invulnerable}
	withLab(t, config, func(t *testing.T, l *lab) {
		const roundTrip = 150 * time.Millisecond
		wide, narrow := l.Join(transport.Link{RoundTrip: roundTrip}, inRoom), l.Join(transport.Link{RoundTrip: roundTrip, Rate: 16_000}, inRoom)
		l.Play(wide, narrow)
		move := func(seconds int) {
			for n := range 4 * seconds {
				wide.PrepareKeys(storm.Roam(1, uint32(15*n)))
				narrow.PrepareKeys(storm.Roam(2, uint32(15*n)))
				time.Sleep(250 * time.Millisecond)
			}
		}
		move(5)
		players, before := []*player{wide, narrow}, []client.Stats{wide.Stats(), narrow.Stats()}
		servertest.Take[*client.View](wide)
		servertest.Take[*client.View](narrow)
		move(3)

		mu.Lock()
		defer mu.Unlock()
		for i, p := range players {
			var near, off int
			var delay time.Duration
			views, stats := servertest.Take[*client.View](p), p.Stats()
			views = slices.DeleteFunc(views, func(v *client.View) bool { return v.Partial })
			for _, v := range views {
				ship, _ := v.Ship(p.Player())
				delay = max(delay, v.InputDelay)
				if !ship.Pos.Sub(places[v.Tick][ship.ID]).Shorter(fixed.Pixels(1, 0)) {
					t.Errorf("player %d's ship is stale at tick %d", i+1, v.Tick)
				}
				for _, e := range v.Entities {
					if pos, ok := places[v.Tick][e.ID]; ok && pos.Sub(ship.Pos).Shorter(fixed.Pixels(180, 0)) {
						if near++; !pos.Sub(e.Pos).Shorter(fixed.Pixels(2, 0)) {
							off++
						}
					}
				}
			}
			rate := (stats.SnapshotBytes - before[i].SnapshotBytes) / 3
			t.Logf("player %d: %d bytes a second, %d views, keys acknowledged within %v; %d of %d near places are 2 px off", i+1, rate, len(views), delay, off, near)
			if rate > 40_000 || len(views) < 45 || delay > 500*time.Millisecond || near < 1000 || off > near*[]int{1, 15}[i]/100 || stats.Desyncs > 0 {
				t.Errorf("player %d: %+v", i+1, stats)
			}
		}
	})
}
