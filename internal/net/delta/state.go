package delta

import (
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/host/seen"
	"github.com/sortie-engine/sortie/net/wire"
)

// sum returns the checksum of the published state.
func (p *Publisher) sum() (sum uint32) {
	for i := range p.slots {
		switch s := &p.slots[i]; {
		case s.ID == 0:
		case s.trajectory != 0:
			f := &p.trajectories.at(s.trajectory).trajectory
			f.advance(p.tick) // if it has just changed course
			sum += f.hash()
		default:
			sum += s.hash(p.tick, p.extras.at(s.extras).all())
		}
	}
	return sum
}

// exact says whether the published position of a ship is exactly pos.
func (p *Publisher) exact(id uint32, pos fixed.Vec) bool {
	for i := range p.slots { // ships are mostly first
		if s := &p.slots[i]; s.ID == id {
			return s.at(p.tick) == pos
		}
	}
	return false
}

// entities appends the published state to dst.
func (p *Publisher) entities(dst []wire.Entity) []wire.Entity {
	for i := range p.slots {
		s := &p.slots[i]
		if s.ID == 0 || p.catalogue.Kinds[s.Kind].Role == wire.RoleReadout {
			continue
		}
		var e *wire.Entity
		dst, e = seen.Append(dst)
		if kind := &p.catalogue.Kinds[s.Kind]; s.trajectory != 0 {
			f := p.trajectories.at(s.trajectory).trajectory
			f.advance(p.tick)
			f.expand(e, kind)
		} else {
			fields := s.fields(p.tick)
			fields.Expand(e, p.extras.at(s.extras).all(), kind.Size)
		}
	}
	return dst
}
