package game_test

import (
	"math"
	"runtime"
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/gametest/storm"
	"github.com/sortie-engine/sortie/net/wire"
)

// A scene is a benchmark's load: four invulnerable ships that fire all the time
// and turn four times a second, and a number of enemies and missiles kept topped up.
// In a swarm the enemies hold their fire, so that the numbers are as stated.
type scene struct {
	name              string
	enemies, missiles int
	speed             fixed.Speed // of the missiles that are topped up
	tuning            string
	storm             ecs.Plugin // fires bullets
	entityLimit       int        // if it needs a higher one

	// A crowd has its enemies in rows, this long and a missile's height apart.
	// Its missiles graze them from the gaps, but for 1% a tick put into a row.
	rows   int
	length fixed.Length
	// A pile has everything in one square of that length, so every missile hits.
	pile bool

	size    fixed.Vec // of a field of its own
	plugins []ecs.Plugin
}

// level is tuning that keeps every enemy at its height.
const level = "enemy.basic.amplitude = 0\nenemy.fast.amplitude = 0\nenemy.bomber.amplitude = 0\n" +
	"enemy.bomber.sink = 0\nenemy.tracker.climb = 0\nenemy.zigzag.climb = 0\n"

// The missiles of the two swarms only drift, each at the speed that makes about
// 1% hit in a tick. At their usual speed, as in fast-10k, it is over three times that.
var scenes = []scene{
	{name: "standard", enemies: 8},
	{name: "swarm-1k", enemies: 1000, missiles: 1000, speed: 20 * pps},
	{name: "swarm-10k", enemies: 10_000, missiles: 10_000, speed: -10 * pps},
	{name: "fast-10k", enemies: 10_000, missiles: 10_000, speed: 600 * pps},
	{name: "lane-10k", enemies: 10_000, missiles: 10_000, speed: 600 * pps, rows: 2, length: 16_000 * px, tuning: level},
	{name: "corner-10k", enemies: 10_000, missiles: 10_000, rows: 5, length: 240 * px, tuning: level + forEveryKind("speed = 0")},
	{name: "pile-10k", enemies: 10_000, missiles: 10_000, speed: 600 * pps, pile: true, length: 240 * px},
	{name: "storm-2k", enemies: 8, storm: storm.Rings(2000)},
	{name: "storm-100k", enemies: 8, storm: storm.Rings(100_000)},
	{name: "storm-1m", enemies: 8, storm: storm.Rings(1_000_000), entityLimit: 1_010_000},
}

func forEveryKind(setting string) (tuning string) {
	for _, k := range modelKinds[kindBasic:] {
		tuning += "enemy." + k.name + "." + setting + "\n"
	}
	return tuning
}

// field is the usual one, or for a swarm one that the enemies cover a tenth of.
func (s scene) field() fixed.Vec {
	if s.size.X > 0 {
		return s.size
	}
	scale := max(math.Sqrt(float64(s.enemies)*40*40*10/(1920*1080)), 1)
	return fixed.Pixels(int(1920*scale), int(1080*scale))
}

type sceneRun struct {
	scene
	contender
	area                    fixed.Vec
	rng                     *ecs.Rand
	ticks, bytes, snapshots int
}

func (s scene) start(c contender) *sceneRun {
	return &sceneRun{scene: s, contender: c, area: s.field().Sub(fixed.Pixels(40, 40)), rng: ecs.NewRand(1, "scene")}
}

func (s scene) measure(b *testing.B, c contender, warmUp int) {
	r := s.start(c)
	for range warmUp {
		r.tick()
	}
	_, _, hitsBefore := c.census()
	r.bytes, r.snapshots = 0, 0
	b.ReportAllocs()
	for b.Loop() {
		r.tick()
	}
	if r.snapshots > 0 {
		b.ReportMetric(float64(r.bytes)/float64(r.snapshots), "B/snapshot")
	}
	if s.storm != nil {
		var memory runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&memory)
		b.ReportMetric(float64(memory.HeapAlloc)/(1<<20), "MiB")
	}
	if _, _, hits := c.census(); s.missiles > 0 {
		b.ReportMetric(100*float64(hits-hitsBefore)/float64(b.N*s.missiles), "%hit")
	}
}

func (r *sceneRun) cycle() {
	for range 3 {
		r.tick()
	}
}

func (r *sceneRun) tick() {
	directions := [...]wire.Keys{
		wire.Up, wire.Down, wire.Left, wire.Right,
		wire.Up | wire.Left, wire.Up | wire.Right, wire.Down | wire.Left, wire.Down | wire.Right,
	}
	for id := range 4 {
		if (r.ticks+4*id)%15 == 0 {
			r.hold(wire.PlayerID(id+1), wire.Shoot|directions[ecs.Between(r.rng, 0, 7)])
		}
	}
	enemies, missiles, _ := r.census()
	for range r.enemies - enemies {
		r.addEnemy(drawKind(r.rng, 5), r.place(0))
	}
	if r.rows > 0 {
		missiles = min(missiles, r.missiles*99/100)
	}
	for i := range r.missiles - missiles {
		gap := 40 * px
		if i < r.missiles/100 {
			gap = 0
		}
		r.addMissile(1, r.place(gap), r.speed)
	}
	r.step()
	if r.ticks++; r.ticks%3 == 0 {
		r.bytes += r.encode()
		r.snapshots++
	}
}

// place picks where something starts: in a crowd, gap below the top of a row.
func (r *sceneRun) place(gap fixed.Length) fixed.Vec {
	upTo := func(most fixed.Length) fixed.Length { return ecs.Between(r.rng, 0, most) }
	switch {
	case r.missiles == 0:
		return fixed.Vec{X: 1950 * px, Y: 100*px + upTo(800*px)}
	case r.pile:
		return fixed.Vec{X: upTo(r.length), Y: upTo(r.length)}
	case r.rows > 0:
		rows := fixed.Length(r.rows) - gap/(40*px)
		return fixed.Vec{X: upTo(r.length), Y: upTo(rows-1)*48*px + gap}
	default:
		return fixed.Vec{X: upTo(r.area.X), Y: upTo(r.area.Y)}
	}
}
