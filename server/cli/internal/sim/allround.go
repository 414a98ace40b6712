package sim

// How a pilot flies a ship that can point any way.

import (
	"math"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
)

const (
	// A pilot backs off from enemies that are nearer than keepAway, and closes in on
	// a target that is farther than inRange.
	keepAway = 300 * fixed.Pixel
	inRange  = 650 * fixed.Pixel
	// shotWidth is the room that it expects a shot to need between walls.
	shotWidth = 20 * fixed.Pixel
	// It looks for enemies in another place after so many ticks without one.
	patience = 600
)

// A foe is an enemy, and the way from the ship's centre to its own.
type foe struct {
	*wire.Entity
	way fixed.Vec
	far fixed.Length
}

// surroundings are what matters all round a ship.
type surroundings struct {
	// nearest may be behind a wall. target is not, and is a boss unless another is close.
	nearest, target foe
	// press points away from the enemies that are too near.
	press fixed.Vec
	loose *wire.Entity
}

func (p *Pilot) lookRound(tick int64, seen []wire.Entity) surroundings {
	centre, none := p.ship.Pos.Add(p.ship.Size.Half()), foe{far: math.MaxInt64}
	s := surroundings{nearest: none, target: none}
	handiest, nearestLoose := none.far, 2*keepAway
	for i := range seen {
		e := &seen[i]
		kind, way := &p.catalogue.Kinds[e.Kind], e.Pos.Add(e.Size.Half()).Sub(centre)
		if kind.Role == wire.RoleOther && way.Len() < nearestLoose && p.mayBePickup(tick, e) {
			s.loose, nearestLoose = e, way.Len()
		}
		if kind.Role != wire.RoleEnemy {
			continue
		}
		f := foe{e, way, way.Len()}
		if f.far < s.nearest.far {
			s.nearest = f
		}
		if gap := max(f.far-min(e.Size.X, e.Size.Y)/2, fixed.Pixel); gap < keepAway {
			s.press = s.press.Sub(fixed.Vec{X: way.X * (keepAway - gap) / gap, Y: way.Y * (keepAway - gap) / gap})
		}
		cost := f.far
		if kind.Boss != "" {
			cost /= 3
		}
		if cost < handiest && p.clearTo(way, fixed.Vec{X: shotWidth, Y: shotWidth}) {
			s.target, handiest = f, cost
		}
	}
	return s
}

// allRound aims ahead of a target, and returns where to fly: away from enemies that
// are near, or else to what may be a pick-up, or else to where there is something to shoot.
func (p *Pilot) allRound(tick int64, loadout wire.Loadout, seen []wire.Entity) fixed.Vec {
	s, a := p.lookRound(tick, seen), &p.aim
	a.targets = targets{}
	if s.nearest.Entity != nil {
		a.lastSeen = tick
	}
	if t := s.target; t.Entity != nil {
		a.targets = targets{enemies: true, inLine: t.Health}
		_, shotStep := p.gun(loadout)
		p.held.Aim = wire.AimAt(p.onField(t.way.Add(times(t.Step, min(t.far/max(shotStep, 1), 2*horizon)))).Angle())
	}
	switch {
	case s.press != fixed.Vec{}:
		return p.ship.Pos.Add(p.escape(s.press.Angle()))
	case s.loose != nil:
		return s.loose.Pos.Add(s.loose.Size.Sub(p.ship.Size).Half())
	case s.nearest.Entity != nil && s.target.far > inRange:
		return p.ship.Pos.Add(s.nearest.way)
	case s.target.Entity != nil:
		return p.ship.Pos
	case tick-a.lastSeen > patience && p.catalogue.View != fixed.Vec{}:
		// The stream is the same for a whole team, which has to go together.
		rng := ecs.NewRand(uint64(tick/patience), "search")
		return fixed.Vec{X: ecs.Between(rng, 0, p.field.X), Y: ecs.Between(rng, 0, p.field.Y)}
	}
	return p.field.Sub(p.ship.Size).Half()
}

// escape returns an open way that is as near as can be to a direction, so that a
// ship runs along a wall and not into a corner.
func (p *Pilot) escape(away fixed.Angle) fixed.Vec {
	for _, veer := range [...]fixed.Angle{0, 45, -45, 90, -90, 135, -135} {
		way := (away + veer*fixed.Degree).Vec(keepAway / 2)
		to := p.box.Min.Add(p.onField(way))
		if (p.catalogue.Controls.Wrap || p.bounds.Keep(to, p.box.Size()) == to) && p.clearTo(way, p.box.Size()) {
			return way
		}
	}
	return away.Vec(keepAway)
}

// turnAndThrust returns the keys of a ship that has to turn: those for a move if a
// hit threatens, a wall is in the way or it has no target, and else those that aim.
func (p *Pilot) turnAndThrust(move fixed.Vec) wire.Keys {
	coast := course{pilot: p}
	if safe, _ := p.danger.judge(coast.at); move != (fixed.Vec{}) && safe <= p.danger.horizon() || !p.aim.targets.enemies {
		p.held.Aim = 0
		return p.inputFor(move, &p.helm.Flight).Keys
	}
	keys, _ := p.turnTo(p.held.Aim.Angle(), &p.helm.Flight)
	return keys
}
