package delta

import (
	"slices"
	"testing"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/internal/gametest/storm"
	"github.com/sortie-engine/sortie/internal/net/seen"
)

func TestAThousandThatSteerFitAPoorLine(t *testing.T) {
	for name, r := range map[string]reception{
		"circling": receive(t, storm.Circling(1000, false), loopback, 10, 30),
		"chasing":  receive(t, storm.Chasing(1000), distant, 40, 30),
	} {
		if r.bytesPerSecond() > 40_000 || r.near.worst > 2 || r.near.count < 500 || r.far.mean() > 2 {
			t.Errorf("%s: %d bytes a second, for %+v", name, r.bytesPerSecond(), r)
		}
	}
}

func TestASlowLineGetsACoarserPictureAndEveryShip(t *testing.T) {
	r := receive(t, storm.Circling(1000, false), slow, 10, 40)
	if r.bytes/r.cycles > slow.budget+50 || r.ships.worst > 0 || r.near.worst > 2 || r.longestWait > 4 {
		t.Errorf("%d bytes a cycle, for %+v", r.bytes/r.cycles, r)
	}
	if mean := r.far.mean(); mean < farTolerance || mean > 50 {
		t.Errorf("what is far is %.1f px off on average; want it coarse, but not forgotten", mean)
	}
}

func TestWhatALineCannotKeepUpWithStaysAboutWhereItIs(t *testing.T) {
	r := receive(t, storm.Wobbling(2000), path{roundTrip: 3, budget: 300}, 10, 100)
	if r.far.mean() > 200 || r.ships.worst > 0 || r.longestWait > 4 {
		t.Errorf("what is far is %.0f px off on average, in %+v", r.far.mean(), r)
	}
}

func TestAViewOfTenThousandCompletes(t *testing.T) {
	gt.Long(t)
	// The client joins before they are a crowd, which is the hard way.
	r := receive(t, storm.Wobbling(10_000), distant, 0, 10)
	if r.longestWait > 60 || r.near.worst > 2 || r.near.count+r.far.count < 10*9900 {
		t.Errorf("%+v", r)
	}
}

func TestFiveHundredHomingBulletsAreExactInOneDatagram(t *testing.T) {
	r := receive(t, storm.Homing(500), distant, 80, 40)
	if r.mostDatagrams > 1 || r.near.worst+r.far.worst > 0 || r.near.count+r.far.count < 40*400 {
		t.Errorf("%+v", r)
	}
}

func TestHomingBulletsAreFollowedAtAnySpeedAndThroughLoss(t *testing.T) {
	m := newMatch(t, 1<<32-100, storm.Homing(150))
	watchers := []*watcher{m.watch(t, 0, 1<<20), m.watch(t, 0.3, 1<<20), m.watch(t, 0.2, 500)}
	for n := range 160 {
		m.SetSpeed([]int{100, 130, 200, 50}[n/20%4])
		m.Hold(1, storm.Roam(1, m.tick))
		if n == 100 {
			m.Player(1).Health = 0
		}
		for _, w := range watchers {
			w.cycle()
		}
		m.cycle()
		m.compare(t, &watchers[0].feed)
	}
	for _, w := range watchers {
		w.settle()
		if w.states != 1 || w.view.copies.targets == nil {
			t.Errorf("loss %v: %d states, and targets %v", w.loss, w.states, w.view.copies.targets != nil)
		}
	}
}

// worstOff returns how many pixels a view is off from the world at most, for the ids given or else for all.
func worstOff(m *match, view *View, ids ...uint32) (worst float64) {
	got := sorted(view.Entities(nil, m.tick))
	for i, e := range sorted(m.Snapshot(nil)) {
		if len(ids) == 0 || slices.Contains(ids, e.ID) {
			worst = max(worst, distance(got[i].Pos, e.Pos))
		}
	}
	return worst
}

func TestLostMovesAreMadeGoodInAWorldThatStands(t *testing.T) {
	m := newMatch(t, 0, storm.Circling(400, true))
	w := m.watch(t, 0.4, 1<<20)
	for range 30 {
		m.cycle()
		w.cycle()
	}
	before := worstOff(m, w.view)
	for range 80 {
		m.publish()
		w.cycle()
	}
	if after := worstOff(m, w.view); before <= farTolerance || after > farTolerance {
		t.Errorf("the view was %.1f px off, and is still %.1f", before, after)
	}
}

func TestACarrierInACrowdIsHeldAsIfNear(t *testing.T) {
	m := newMatch(t, 0, storm.Circling(300, false))
	m.cycle()
	carrier := m.Spawn("wasp", 1600, 500)
	m.Game.Attach(m.Spawn("wasp", 0, 0), components.Attachment{Carrier: carrier, Radius: 50 * fixed.Pixel})
	w := m.watch(t, 0, 1<<20)
	w.jitter = 0
	var ofCarrier, ofAll float64
	for n := range 60 {
		m.cycle()
		if w.cycle(); n > 10 {
			ofCarrier, ofAll = max(ofCarrier, worstOff(m, w.view, carrier.ID())), max(ofAll, worstOff(m, w.view))
		}
	}
	if ofCarrier > nearTolerance || ofAll < 2*nearTolerance {
		t.Errorf("the carrier is up to %.1f px off, and the others %.1f", ofCarrier, ofAll)
	}
}

func TestAReliableClientSeesACrowdToThePixel(t *testing.T) {
	m := newMatch(t, 0, storm.Circling(300, true))
	var feed Feed
	feed.Start(m.publisher)
	feed.State()
	for range 20 {
		feed.Reliable()
		m.cycle()
		m.compare(t, &feed)
		gt.Equal(t, "the loose entities", m.publisher.crowd.len(), 0)
	}
}

func TestTheLastOfACrowdAreExactAgain(t *testing.T) {
	world := newChurn(1, 2000, 0)
	world.publish()
	w := world.watch(t, 0.2, 1<<20)
	run := func() int {
		for range 20 {
			world.cycle()
			w.cycle()
		}
		w.settle()
		gt.Equal(t, "the view's loose entities", w.view.copies.moves.len(), world.publisher.crowd.len())
		return world.publisher.crowd.len()
	}
	if n := run(); n < 500 {
		t.Fatalf("only %d are loose", n)
	}
	clear(world.slots[25:])
	world.slots = world.slots[:25]
	world.publisher.source.(*seen.List).Entities = world.slots
	gt.Equal(t, "the loose entities", run(), 0)
	gt.Equal(t, "the states", w.states, 1)
}
