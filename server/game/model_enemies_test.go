package game_test

import (
	"cmp"
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
)

func (m *model) addEnemy(kind int, pos fixed.Vec) {
	k := modelKinds[kind]
	rng := m.rand(k.name)
	e := &thing{id: m.newID(), kind: kind, pos: pos, base: pos.Y, size: fixed.Pixels(40, 40), health: k.health, heading: 1}
	e.phase = rng.Angle()
	e.reload = ecs.Between(rng, k.every*3/10, k.every)
	if e.phase < 180*fixed.Degree {
		e.heading = -1
	}
	m.enemies[e.id] = e
}

func (m *model) stepEnemies() {
	var shooters []*thing
	for _, e := range m.enemies {
		k, from := &modelKinds[e.kind], e.pos
		e.age += m.delta
		e.pos.X -= k.speed.Over(m.delta)
		m.steer(e)
		e.pos.Y = min(max(e.pos.Y, 0), m.field.Y-40*px)
		e.step = e.pos.Sub(from)
		if !m.holdFire && m.due(&e.reload, k.every, e.pos.X > 0 && e.pos.X < m.field.X) {
			shooters = append(shooters, e)
		}
	}
	slices.SortFunc(shooters, func(a, b *thing) int {
		return cmp.Or(cmp.Compare(modelKinds[a.kind].name, modelKinds[b.kind].name), byAge(a.id, b.id))
	})
	for _, e := range shooters {
		heights := []int{20}
		if e.kind == kindBomber {
			heights = []int{12, 28}
		}
		for _, y := range heights {
			id := m.newID()
			m.enemyShots[id] = &thing{
				id: id, kind: kindEnemyMissile, pos: e.pos.Add(fixed.Pixels(-20, y)), size: fixed.Pixels(16, 8),
				speed: -modelKinds[e.kind].shot,
			}
		}
	}
}

func (m *model) steer(e *thing) {
	sine := func(amplitude fixed.Length, tenths fixed.Angle) fixed.Length {
		return e.base + fixed.Scale(amplitude, ((fixed.Radian*tenths/10).Over(e.age)+e.phase).Sin())
	}
	switch e.kind {
	case kindBasic:
		e.pos.Y = sine(80*px, 18)
	case kindFast:
		e.pos.Y = sine(48*px, 45)
	case kindBomber:
		e.pos.Y = sine(24*px, 9)
		e.base = min(e.base+(10*pps).Over(m.delta), m.field.Y-180*px)
	case kindZigzag:
		e.legTime += m.delta
		if e.legTime >= 800*ms {
			e.legTime, e.heading = e.legTime-800*ms, -e.heading
		}
		e.pos.Y += e.heading * (300 * pps).Over(m.delta)
	case kindTracker:
		var nearest *thing
		for _, s := range m.ships {
			if s.health == 0 {
				continue
			}
			if nearest == nil {
				nearest = s
			}
			this, best := s.center().Sub(e.center()), nearest.center().Sub(e.center())
			if this.Shorter(best) || !best.Shorter(this) && s.player < nearest.player {
				nearest = s
			}
		}
		target, reach := 540*px, (150 * pps).Over(m.delta)
		if nearest != nil {
			target = nearest.pos.Y
		}
		e.pos.Y += min(max(target-e.pos.Y, -reach), reach)
	}
}

func (m *model) stepWaves() {
	rng := m.rand("waves")
	for _, a := range m.arrivals {
		a.in -= m.delta
	}
	m.nextWave -= m.delta
	if m.nextWave <= 0 && !m.lost {
		m.wave++
		m.nextWave += ecs.Between(rng, 6000*ms, 12000*ms)
		m.emit(wire.Event{Name: wire.EventWave, Value: int32(m.wave)})
		over := m.over()
		for id, s := range m.ships {
			if s.health == 0 && !over {
				s.health, s.pos, s.reload, s.grace = 100, fixed.Pixels(100, 100*int(id)), 0, 0
			}
		}
		n, delay := ecs.Between(rng, 2, 6), fixed.Duration(0)
		for k := 1; k <= n; k++ {
			y := 100*px + 800*px*fixed.Length(k)/fixed.Length(n+1) + ecs.Between(rng, -50*px, 50*px)
			m.arrivals[m.newID()] = &modelArrival{delay, min(max(y, 100*px), 900*px)}
			delay += ecs.Between(rng, 300*ms, 1200*ms)
		}
	}
	for _, id := range oldestFirst(m.arrivals) {
		if a := m.arrivals[id]; a.in <= 0 {
			delete(m.arrivals, id)
			m.addEnemy(drawKind(rng, m.wave), fixed.Vec{X: 1950 * px, Y: a.y})
		}
	}
}

func drawKind(rng *ecs.Rand, wave int) int {
	total := 0
	for _, k := range modelKinds {
		if k.fromWave <= wave {
			total += k.weight
		}
	}
	kind := kindBasic
	for n := ecs.Between(rng, 0, total-1); n >= modelKinds[kind].weight; kind++ {
		n -= modelKinds[kind].weight
	}
	return kind
}
