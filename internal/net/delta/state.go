package delta

import (
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/net/seen"
	"github.com/sortie-engine/sortie/net/wire"
)

// sum returns the checksum of the published state. On the way it restates each
// trajectory from where it has got to, so that nobody has far to step it.
func (p *Publisher) sum() (sum uint32) {
	if p.patterns.len() > 0 {
		p.source.Locate(p.located)
	}
	var f trajectory
	for i := range p.trajectories {
		if held := &p.trajectories[i].packed; held.pattern != 0 {
			p.patterns.unpack(held, &f)
			sum += f.hash()
		}
	}
	for i := range p.lines.items {
		switch l := &p.lines.items[i]; {
		case l.ID == 0:
		case l.mover != 0:
			sum += l.looseHash(p.extras.at(l.extras).all())
		default:
			sum += l.hash(p.tick, p.extras.at(l.extras).all())
		}
	}
	return sum
}

// exact says whether the published position of a ship is exactly pos.
func (p *Publisher) exact(id uint32, pos fixed.Vec) bool {
	for i := range p.slots { // ships are mostly first
		if s := &p.slots[i]; s.ID == id {
			return s.line != 0 && p.lines.at(s.line).at(p.tick) == pos
		}
	}
	return false
}

// entities appends the published state to dst.
func (p *Publisher) entities(dst []wire.Entity) []wire.Entity {
	var f trajectory
	for i := range p.slots {
		s := &p.slots[i]
		if s.ID == 0 || p.catalogue.Kinds[s.Kind].Role == wire.RoleReadout {
			continue
		}
		var e *wire.Entity
		dst, e = seen.Append(dst)
		if kind, l := &p.catalogue.Kinds[s.Kind], p.lines.at(s.line); l == nil {
			p.patterns.unpack(&p.trajectories[i].packed, &f)
			f.advance(p.tick)
			f.expand(e, kind)
		} else {
			fields := l.fields(p.tick)
			if m := p.crowd.at(l.mover); m != nil {
				move := m.move(p.elapsed)
				move.applyTo(&fields, 0)
			}
			fields.Expand(e, p.extras.at(l.extras).all(), kind.Size, p.tick)
		}
	}
	return dst
}
