package game_test

import (
	"maps"
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/net/seen"
	"github.com/sortie-engine/sortie/net/wire"
)

// The model is docs/rules.md written out a second time, as plainly as possible:
// maps, a switch on the kind, all pairs, and no ECS. It shares only arithmetic
// and the random generator with the engine. The engine must equal it tick by
// tick, and is measured against it.

const (
	px  = fixed.Pixel
	pps = fixed.PixelPerSecond
	ms  = fixed.Millisecond
)

// Indexes into the catalogue.
const (
	kindShip = iota
	kindPlayerMissile
	kindEnemyMissile
	kindBasic
	kindTracker
	kindZigzag
	kindFast
	kindBomber
)

var modelKinds = [...]struct {
	name                    string
	health                  int
	speed                   fixed.Speed
	every                   fixed.Duration
	shot                    fixed.Speed
	score, fromWave, weight int
}{
	kindBasic:   {"basic", 30, 120 * pps, 2500 * ms, 400 * pps, 100, 1, 45},
	kindTracker: {"tracker", 25, 100 * pps, 2000 * ms, 400 * pps, 150, 2, 15},
	kindZigzag:  {"zigzag", 20, 140 * pps, 3000 * ms, 400 * pps, 120, 3, 15},
	kindFast:    {"fast", 15, 220 * pps, 1500 * ms, 550 * pps, 180, 4, 15},
	kindBomber:  {"bomber", 50, 80 * pps, 1000 * ms, 300 * pps, 250, 5, 10},
}

// A thing is a ship, a missile or an enemy.
type thing struct {
	id              uint32
	kind            int
	pos, step, size fixed.Vec
	health          int
	player          wire.PlayerID // the pilot, or the owner
	speed           fixed.Speed
	reload          fixed.Duration

	keys        wire.Keys
	skin, score int
	grace       fixed.Duration

	age, legTime fixed.Duration
	base         fixed.Length
	phase        fixed.Angle
	heading      fixed.Length
}

func (t *thing) center() fixed.Vec { return t.pos.Add(t.size.Half()) }

type modelArrival struct {
	in fixed.Duration
	y  fixed.Length
}

type model struct {
	field                               fixed.Vec
	invulnerable, holdFire, waves, lost bool

	seed         uint64
	streams      map[string]*ecs.Rand
	tick, nextID uint32
	delta        fixed.Duration
	wave         int
	nextWave     fixed.Duration

	ships                         map[wire.PlayerID]*thing
	missiles, enemyShots, enemies map[uint32]*thing
	arrivals                      map[uint32]*modelArrival
	events                        []wire.Event
	hits                          int
}

func newModel(seed uint64) *model {
	return &model{
		field: fixed.Pixels(1920, 1080), waves: true, seed: seed, nextID: 1, delta: 100, nextWave: 6000 * ms,
		streams: map[string]*ecs.Rand{}, ships: map[wire.PlayerID]*thing{}, arrivals: map[uint32]*modelArrival{},
		missiles: map[uint32]*thing{}, enemyShots: map[uint32]*thing{}, enemies: map[uint32]*thing{},
	}
}

func (m *model) rand(name string) *ecs.Rand {
	if m.streams[name] == nil {
		m.streams[name] = ecs.NewRand(m.seed, name)
	}
	return m.streams[name]
}

func (m *model) newID() uint32 {
	if m.nextID == 0 {
		m.nextID++
	}
	m.nextID++
	return m.nextID - 1
}

func byAge(a, b uint32) int { return int(int32(a - b)) }

func oldestFirst[T any](things map[uint32]T) []uint32 {
	return slices.SortedFunc(maps.Keys(things), byAge)
}

func (m *model) players() []wire.PlayerID { return slices.Sorted(maps.Keys(m.ships)) }

func (m *model) join(id wire.PlayerID) {
	m.ships[id] = &thing{
		id: m.newID(), player: id, pos: fixed.Pixels(100, 100*int(id)), size: fixed.Pixels(64, 30), health: 100, skin: 1,
	}
}

func (m *model) leave(id wire.PlayerID) {
	delete(m.ships, id)
	m.lost = m.over()
	for _, missile := range m.missiles {
		if missile.player == id {
			missile.player = 0
		}
	}
}

func (m *model) over() bool {
	if m.lost {
		return true
	}
	for _, s := range m.ships {
		if s.health > 0 {
			return false
		}
	}
	return len(m.ships) > 0
}

func (m *model) emit(e wire.Event) {
	e.Tick = m.tick
	m.events = append(m.events, e)
}

func (m *model) step() {
	m.tick++
	m.events = m.events[:0]
	m.stepShips()
	for _, missiles := range []map[uint32]*thing{m.missiles, m.enemyShots} {
		for _, t := range missiles {
			t.step.X = t.speed.Over(m.delta)
			t.pos.X += t.step.X
		}
	}
	m.stepEnemies()
	if m.waves && len(m.ships) > 0 {
		m.stepWaves()
	}
	m.collide()
	m.lost = m.over()
	maps.DeleteFunc(m.missiles, func(_ uint32, t *thing) bool { return t.pos.X > m.field.X || t.pos.X < 0 })
	// A shot that is born past the edge has not flown yet.
	maps.DeleteFunc(m.enemyShots, func(_ uint32, t *thing) bool { return t.pos.X < 0 && t.step.X != 0 })
	maps.DeleteFunc(m.enemies, func(_ uint32, t *thing) bool { return t.pos.X < -40*px })
}

// due runs a timer down, and says whether it goes off.
func (m *model) due(timer *fixed.Duration, interval fixed.Duration, wanted bool) bool {
	if *timer > 0 {
		*timer -= m.delta
	}
	if *timer <= 0 && wanted {
		*timer += interval
		return true
	}
	*timer = max(*timer, 0)
	return false
}

func (m *model) stepShips() {
	for _, id := range m.players() {
		s := m.ships[id]
		from, reach := s.pos, (200 * pps).Over(m.delta)
		if s.health > 0 {
			if s.keys&wire.Up != 0 {
				s.pos.Y -= reach
			}
			if s.keys&wire.Down != 0 {
				s.pos.Y += reach
			}
			if s.keys&wire.Left != 0 {
				s.pos.X -= reach
			}
			if s.keys&wire.Right != 0 {
				s.pos.X += reach
			}
			s.pos.X = min(max(s.pos.X, 0), m.field.X-64*px)
			s.pos.Y = min(max(s.pos.Y, 0), m.field.Y-30*px)
			if m.due(&s.reload, 300*ms, s.keys&wire.Shoot != 0) {
				m.addMissile(id, s.pos.Add(fixed.Pixels(64, 15)), 600*pps)
			}
		}
		s.step = s.pos.Sub(from)
	}
}

func (m *model) addMissile(owner wire.PlayerID, pos fixed.Vec, speed fixed.Speed) {
	id := m.newID()
	m.missiles[id] = &thing{id: id, kind: kindPlayerMissile, player: owner, pos: pos, size: fixed.Pixels(16, 8), speed: speed}
}

func (m *model) snapshot(dst []seen.Fields) []seen.Fields {
	for _, s := range m.ships {
		dst = append(dst, seen.Fields{
			ID: s.id, Look: uint8(s.skin), Pos: s.pos, Step: s.step, Health: int32(s.health),
			Values: [4]int32{int32(s.player), int32(s.score)},
		})
	}
	for _, missiles := range []map[uint32]*thing{m.missiles, m.enemyShots} {
		for _, t := range missiles {
			dst = append(dst, seen.Fields{
				ID: t.id, Kind: uint16(t.kind), Look: uint8(t.player), Pos: t.pos, Step: fixed.Vec{X: t.speed.Over(m.delta)},
			})
		}
	}
	for _, t := range m.enemies {
		dst = append(dst, seen.Fields{ID: t.id, Kind: uint16(t.kind), Pos: t.pos, Step: t.step, Health: int32(t.health)})
	}
	return dst
}
