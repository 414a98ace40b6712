package game_test

import (
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
)

func (m *model) collide() {
	for _, id := range oldestFirst(m.missiles) {
		missile := m.missiles[id]
		e := firstMet(missile, m.enemies)
		if e == nil {
			continue
		}
		delete(m.missiles, id)
		m.hits++
		e.health -= 15
		if e.health <= 0 {
			score := 0
			if owner := m.ships[missile.player]; owner != nil && !m.lost {
				score = modelKinds[e.kind].score
				owner.score += score
			}
			m.emit(wire.Event{
				Name: wire.EventDestroyed, Entity: e.id, Kind: uint16(e.kind), Player: missile.player, Pos: e.center(), Value: int32(score),
			})
			delete(m.enemies, e.id)
		}
	}
	for _, id := range oldestFirst(m.enemyShots) {
		if s := firstMet(m.enemyShots[id], m.ships); s != nil {
			delete(m.enemyShots, id)
			m.hurt(s)
		}
	}
	for _, id := range m.players() {
		if s := m.ships[id]; s.health > 0 && m.due(&s.grace, fixed.Second, firstMet(s, m.enemies) != nil) {
			m.hurt(s)
		}
	}
}

func (m *model) hurt(s *thing) {
	if m.invulnerable || m.lost {
		return
	}
	s.health -= 20
	m.emit(wire.Event{Name: wire.EventDamaged, Entity: s.id, Player: s.player, Pos: s.center(), Value: 20})
	if s.health == 0 {
		m.emit(wire.Event{Name: wire.EventDied, Entity: s.id, Player: s.player, Pos: s.center()})
	}
}

// firstMet returns the living target that t meets first, and of those the oldest.
func firstMet[K comparable](t *thing, targets map[K]*thing) (first *thing) {
	var num, den fixed.Length
	for _, target := range targets {
		n, d, ok := meets(t, target)
		if ok && target.health > 0 && (first == nil || n*den < num*d || n*den == num*d && byAge(target.id, first.id) < 0) {
			first, num, den = target, n, d
		}
	}
	return first
}

// meets is the separating axis test of a's path against b, and gives the
// fraction of the tick at which they begin to overlap.
func meets(a, b *thing) (num, den fixed.Length, ok bool) {
	end, step := a.pos.Sub(b.pos), a.step.Sub(b.step)
	start := end.Sub(step)
	if max(start.X, end.X) <= -a.size.X || min(start.X, end.X) >= b.size.X ||
		max(start.Y, end.Y) <= -a.size.Y || min(start.Y, end.Y) >= b.size.Y {
		return 0, 0, false
	}
	abs := func(l fixed.Length) fixed.Length { return max(l, -l) }
	centers, reach := end.Add(a.size.Half()).Sub(b.size.Half()), a.size.Add(b.size).Half()
	if step != (fixed.Vec{}) && abs(centers.X*step.Y-centers.Y*step.X) >= reach.X*abs(step.Y)+reach.Y*abs(step.X) {
		return 0, 0, false
	}
	num, den = 0, 1
	if gap := max(-a.size.X-start.X, start.X-b.size.X); gap > 0 {
		num, den = gap, abs(step.X)
	}
	if gap := max(-a.size.Y-start.Y, start.Y-b.size.Y); gap > 0 && gap*den > num*abs(step.Y) {
		num, den = gap, abs(step.Y)
	}
	return num, den, true
}
