package delta

import (
	"slices"
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/internal/net/pack"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems/bullet"
	"github.com/sortie-engine/sortie/systems/enemy"
	"github.com/sortie-engine/sortie/systems/script"
)

// farCrowd has n enemies that circle and fire, in the right quarter of a long field.
func farCrowd(t *testing.T, view fixed.Vec, n int) *match {
	ball := &bullet.Kind{Name: "ball", Lifetime: 2 * fixed.Second}
	wasp := &enemy.Kind[struct{}]{
		Name: "wasp", Health: 1, Looks: gt.Box,
		Move: func(e enemy.Enemy, _ *struct{}) {
			e.Velocity = (e.Phase + fixed.Left.Over(e.Age)).Velocity(200 * fixed.PixelPerSecond)
		},
		Script: script.Loop(script.Fire(ball, script.Scatter(fixed.Turn)), script.Wait(fixed.Second)),
	}
	queen := &enemy.Kind[struct{}]{Name: "queen", Boss: "Queen", Health: 1, Looks: gt.Box}
	m := newMatch(t, 0, &game.Design{
		Name: "long", Field: fixed.Pixels(8000, 1000), View: view, Plugins: []ecs.Plugin{wasp, queen}, Tuning: "ship.speed = 900",
	})
	m.Spawn("queen", 7900, 0)
	for i := range n {
		m.Spawn("wasp", 6500+i*7%1200, i*37%900)
	}
	return m
}

func TestWhatIsFarOutsideTheViewCostsNothing(t *testing.T) {
	bytes := func(view fixed.Vec, n int) (sum int) {
		m := farCrowd(t, view, n)
		w := m.watch(t, 0, 1<<20)
		for range 40 {
			m.cycle()
			pieces, _ := w.feed.Pieces(1<<20, 6)
			for _, piece := range pieces {
				out := pack.NewWriter()
				proto.EncodeSnapshot(out, proto.Stamp{}, proto.Pilot{}, piece)
				sum += len(out.Bytes())
			}
			w.cycle()
		}
		return sum
	}
	empty, far, seen := bytes(fixed.Pixels(1600, 900), 0), bytes(fixed.Pixels(1600, 900), 300), bytes(fixed.Vec{}, 300)
	t.Logf("bytes in 2 s: %d with no crowd, %d with one far away, %d with no camera", empty, far, seen)
	if far > empty+empty/10 || seen < 20*far {
		t.Errorf("a far crowd costs %d bytes, none %d, and one that is seen %d", far, empty, seen)
	}
}

func TestAllThatIsInTheViewIsPublished(t *testing.T) {
	m := farCrowd(t, fixed.Pixels(1600, 900), 60)
	w, inView := m.watch(t, 0.2, 1<<20), 0
	for n := range 200 {
		for id := wire.PlayerID(1); id <= 2; id++ {
			m.Hold(id, []wire.Keys{wire.Right, wire.Left}[n/90%2])
		}
		w.cycle()
		m.cycle()
		published := w.feed.Published(nil)
		for _, e := range m.Snapshot(nil) {
			i := slices.IndexFunc(published, func(p wire.Entity) bool { return p.ID == e.ID })
			if !m.Game.View().Contains(e.Pos) && m.Game.Kinds()[e.Kind].Name() != "queen" {
				continue
			}
			inView++
			if i < 0 || !published[i].Pos.Sub(e.Pos).Shorter(fixed.Pixels(2, 0)) {
				t.Fatalf("tick %d: %+v is not published where it is", m.tick, e)
			}
		}
		if n == 179 && len(published) != 3 {
			t.Errorf("far from the crowd again, %d entities are published, want the ships and the boss", len(published))
		}
	}
	w.settle()
	if inView < 3000 {
		t.Errorf("only %d entities were compared", inView)
	}
}
