package delta

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/internal/gametest/storm"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/internal/net/seen"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
)

// A match is a real world in the place of a churn's.
type match struct {
	churn
	gt.Arena
}

func newMatch(tb testing.TB, start uint32, plugins ...ecs.Plugin) *match {
	r := gt.Rules(tb, gt.NoWaves, plugins...)
	m := &match{Arena: gt.From(tb, r, game.Options{Seed: 3, Invulnerable: true, FirstTick: start, FirstEntityID: start}, 2)}
	catalogue := r.Catalogue()
	m.churn = churn{Rand: rand.New(rand.NewPCG(1, 1)), tick: start, publisher: NewPublisher(&catalogue, &rules.Of(m.Engine()).Scene, start)}
	m.publish()
	return m
}

func (m *match) cycle() {
	m.play()
	m.publish()
}

// play runs a cycle's ticks.
func (m *match) play() {
	for range proto.TicksPerCycle {
		m.Step()
		m.publisher.AddTick(m.Tick(), m.Events())
	}
	m.tick = m.Tick()
}

// compare holds what a feed publishes to the world: a trajectory exactly, and a line to a pixel.
func (m *match) compare(t *testing.T, feed *Feed) (trajectories int) {
	t.Helper()
	published, world := sorted(feed.Published(nil)), sorted(m.Snapshot(nil))
	if len(published) != len(world) {
		t.Fatalf("tick %d: %d entities are published, of %d", m.tick, len(published), len(world))
	}
	for i, got := range published {
		want := world[i]
		off := got.Pos.Sub(want.Pos)
		if got.Pace != 0 && !got.Beam {
			trajectories++
			if want.Pace != 0 && got.Course.Now() != want.Course.Now() {
				t.Fatalf("tick %d: published the course %+v for %+v", m.tick, got.Course, want.Course)
			}
		} else if max(off.X, -off.X, off.Y, -off.Y) < fixed.Pixel {
			got.Pos, got.Step = want.Pos, want.Step
		}
		if lag := int8(got.Angle - want.Angle); got.Pace == 0 && want.Pace != 0 && max(lag, -lag) <= angleSlack {
			got.Angle = want.Angle
		}
		if want.Pace != 0 && !want.Beam { // a bullet is too small for a fine angle, unless it comes for free
			got.Rotation = want.Rotation
		}
		got.Course, got.Pace = want.Course, want.Pace
		if seen.FieldsOf(got) != seen.FieldsOf(want) || got.Size != want.Size || got.Hitbox != want.Hitbox || got.Round != want.Round {
			t.Fatalf("tick %d: published\n%+v for\n%+v", m.tick, got, want)
		}
		if gap := (got.Rotation - want.Rotation + fixed.Left).Normal() - fixed.Left; want.Size.X > 500*fixed.Pixel && gap != 0 {
			t.Fatalf("tick %d: a beam is published %d off its angle", m.tick, gap)
		}
	}
	return trajectories
}

func TestWhateverIsDoneToBulletsClientsFollow(t *testing.T) {
	for _, c := range []struct {
		start  uint32
		budget int
	}{{0, 1 << 20}, {math.MaxUint32 - 200, 1 << 20}, {0, 1500}} {
		t.Run(fmt.Sprintf("%+v", c), func(t *testing.T) {
			m := newMatch(t, c.start, storm.Chaos(10))
			watchers := []*watcher{m.watch(t, 0, c.budget), m.watch(t, 0.2, c.budget), m.watch(t, 0.2, c.budget)}
			trajectories := 0
			for n := range 150 {
				if n%40 == 39 {
					m.SetSpeed(50 + m.IntN(150))
				}
				if n == 100 {
					watchers = append(watchers, m.watch(t, 0.4, c.budget))
				}
				for _, w := range watchers {
					w.cycle()
				}
				m.cycle()
				trajectories += m.compare(t, &watchers[0].feed)
			}
			for _, w := range watchers {
				w.settle()
				gt.Equal(t, "the states", w.states, 1)
			}
			if trajectories < 150*100 || c.budget > 1500 && watchers[1].complete < 30 {
				t.Errorf("only %d trajectories and %d complete views were compared", trajectories, watchers[1].complete)
			}
		})
	}
}

func TestCurvingBulletCostsOnlyBirthDeathAndAChangeOfSpeed(t *testing.T) {
	m := newMatch(t, 0, storm.Ember)
	p := m.publisher
	m.cycle()
	before := p.log.head
	e, _ := storm.Ember.Fire(m.Engine(), ecs.Entity{}, fixed.Pixels(1000, 500), wire.Course{Speed: 20_001, Turn: fixed.Left + 1})
	for n := range 400 {
		if n == 200 {
			m.SetSpeed(137)
		}
		m.cycle()
	}
	change := p.turns.items[p.turns.head].packed
	m.Engine().Remove(e)
	m.cycle()
	gt.Equal(t, "the log entries", p.log.head-before, 3)
	gt.Equal(t, "what the change moves it by", change.pos, fixed.Vec{})
}

func TestRestlessBulletIsALineUntilItKeepsItsCourse(t *testing.T) {
	m := newMatch(t, 0, storm.Ember)
	p := m.publisher
	e, _ := storm.Ember.Fire(m.Engine(), ecs.Entity{}, fixed.Pixels(1000, 500), wire.Course{Speed: 1000, Turn: fixed.Down})
	for range 5 {
		m.Game.Body.Get(e).Pos.Y += 7
		m.cycle()
	}
	gt.Equal(t, "the trajectories while it is pushed", p.count-p.lines.len(), 0)
	for range steadyTicks/proto.TicksPerCycle + 1 {
		m.cycle()
	}
	gt.Equal(t, "the trajectories afterwards", p.count-p.lines.len(), 1)
}

func TestShipsAndWhatIsNearThemGoFirst(t *testing.T) {
	world := newChurn(1, 10_000, 0)
	for i := range world.slots {
		world.slots[i] = seen.Fields{ID: uint32(i + 1), Kind: 1, Pos: world.vec(20_000)}
	}
	ship, near, doomed := &world.slots[9000], &world.slots[9001], &world.slots[9002]
	ship.Kind, near.Pos, doomed.Pos = 0, ship.Pos.Add(fixed.Pixels(200, 0)), ship.Pos
	world.publish()
	w := world.watch(t, 0, 4000)
	w.jitter = 0
	w.settle()

	for n := range 20 {
		world.tick += proto.TicksPerCycle
		for i := range world.slots {
			world.slots[i].Health = int32(world.tick)
		}
		if n == 10 {
			doomed.ID = 0
		}
		world.publish()
		w.cycle()
		got := w.view.Entities(nil, w.view.tick)
		got = slices.DeleteFunc(got, func(e wire.Entity) bool { return e.ID < 9001 || e.ID > 9003 })
		if n > 15 && (len(got) != 2 || w.view.Complete()) {
			t.Fatalf("cycle %d: the view has %v; want the ship and its neighbour, in a view that lags", n, got)
		}
		for _, e := range got {
			if n > 5 && e.ID != 9003 && e.Health != int32(w.view.tick) {
				t.Fatalf("at tick %d the view has entity %d as of tick %d", w.view.tick, e.ID, e.Health)
			}
		}
	}
	w.settle()
}
