package sim

import (
	"math"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
)

// aim is what a pilot is after.
type aim struct {
	home    fixed.Vec
	target  wire.Entity // as it was at the last decision
	targets targets
	// ignoredUntil holds, by kind, the tick until which it is not taken for a pick-up.
	ignoredUntil []int64
	// lastSeen is the last tick at which it knew of an enemy.
	lastSeen int64
}

// targets is what a pilot has ahead of it.
type targets struct {
	enemies bool  // anywhere ahead
	inLine  int32 // the health of the toughest one in the line of fire, or 0
}

// ignoreFor is how many ticks a kind is left alone after touching one did nothing.
const ignoreFor = 600

// goal is in line with the handiest enemy ahead, unless something loose that is
// neither friend nor foe is nearly as handy: that may be a pick-up. Each pilot
// favours its own band of the field, so that a team spreads out.
func (p *Pilot) goal(tick int64, loadout wire.Loadout, seen []wire.Entity) fixed.Vec {
	a, ship, field := &p.aim, &p.ship, p.field
	goal, least, last := a.home, fixed.Length(math.MaxInt64), a.target
	muzzle, shotStep := p.gun(loadout)
	a.targets = targets{}
	for i := range seen {
		e := &seen[i]
		role, ahead := p.catalogue.Kinds[e.Kind].Role, e.Pos.X-ship.Pos.X
		var at fixed.Vec
		appeal := fixed.Length(1)
		switch {
		case e.Pos.X >= field.X:
			continue
		case role == wire.RoleEnemy && ahead > ship.Size.X:
			at = fixed.Vec{X: a.home.X, Y: p.lead(e, &last, ahead/max(shotStep-e.Step.X, 1)) + e.Size.Y/2 - muzzle}
			a.targets.enemies = true
			if abs(at.Y-ship.Pos.Y) < e.Size.Y/2+ship.Size.Y {
				a.targets.inLine = max(a.targets.inLine, e.Health)
			}
		case role == wire.RoleOther && ahead > -e.Size.X && p.mayBePickup(tick, e):
			at, appeal = fixed.Vec{X: min(e.Pos.X, field.X/2), Y: e.Pos.Y + (e.Size.Y-ship.Size.Y)/2}, 3
		default:
			continue
		}
		if cost := (abs(ahead)/2 + abs(at.Y-ship.Pos.Y) + abs(at.Y-a.home.Y)) / appeal; cost < least {
			goal, least, a.target = at, cost, *e
		}
	}
	return goal
}

// mayBePickup judges a loose thing. One that the ship is on top of, and
// that is still there, is scenery.
func (p *Pilot) mayBePickup(tick int64, e *wire.Entity) bool {
	if e.Carrier != 0 || e.Pos.Y+e.Size.Y < 0 || e.Pos.Y > p.field.Y {
		return false
	}
	if onTop := (zone{from: e.Pos, to: e.Pos.Add(e.Size)}); onTop.holds(p.ship.Pos.Add(p.ship.Size.Half())) {
		p.aim.ignoredUntil[e.Kind] = tick + ignoreFor
	}
	return tick >= p.aim.ignoredUntil[e.Kind]
}

// gun returns how far below the ship's corner its shots fly, and their step.
func (p *Pilot) gun(l wire.Loadout) (muzzle, step fixed.Length) {
	shot := p.catalogue.Weapons[l.Weapon-1].Levels[l.Level-1].Shots[0]
	if shot.Plain {
		return shot.Offset.Y, shot.Course.Speed.Over(p.delta)
	}
	return p.ship.Size.Y / 2, shot.Course.Speed.Over(p.delta)
}

// lead guesses an enemy's height when a shot reaches it. Only one that has kept
// its course, and is no quicker than the ship, is led all the way.
func (p *Pilot) lead(e *wire.Entity, last *wire.Entity, ticks fixed.Length) fixed.Length {
	if e.ID != last.ID || e.Step != last.Step || abs(e.Step.Y) >= p.step {
		ticks = min(ticks, reaction)
	}
	y, floor := e.Pos.Y+e.Step.Y*min(ticks, 10*horizon), p.field.Y-e.Size.Y
	return floor - abs(floor-abs(y)) // what meets an edge is likely to turn back
}
