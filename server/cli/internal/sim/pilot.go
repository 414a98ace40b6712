package sim

import (
	"math"
	"strconv"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
)

// A pilot plays like a practised person. It knows only what a client sees,
// expects everything to fly straight on, and is sometimes slow to react. It uses
// integers alone, so that a seed plays the same match on every CPU.
type pilot struct {
	id        wire.PlayerID
	catalogue wire.Catalogue
	ship      wire.Kind
	step      fixed.Length // of the ship in a tick
	shotStep  fixed.Length // of its missiles
	home      fixed.Vec
	rng       *ecs.Rand
	threats   []threat
	target    wire.Entity // as it was at the last decision
}

// A threat is where the ship's corner must not be, moving by step in a tick.
type threat struct{ from, to, step fixed.Vec }

const (
	reaction  = 15                 // ticks between two decisions
	horizon   = 45                 // ticks that a pilot looks ahead
	lapse     = 35 * fixed.Percent // of decisions, in which the keys stay as they are
	clearance = 6 * fixed.Pixel
)

var moves = [...]struct {
	keys wire.Keys
	x, y fixed.Length
}{
	{0, 0, 0}, {wire.Up, 0, -1}, {wire.Down, 0, 1}, {wire.Left, -1, 0}, {wire.Right, 1, 0},
	{wire.Up | wire.Left, -1, -1}, {wire.Down | wire.Left, -1, 1}, {wire.Up | wire.Right, 1, -1}, {wire.Down | wire.Right, 1, 1},
}

func newPilot(o Options, id wire.PlayerID, speed int) pilot {
	c, delta := o.Rules.Catalogue(), fixed.Duration(speed)
	p := pilot{
		id: id, catalogue: c, step: c.ShipSpeed.Over(delta), shotStep: c.MissileSpeed.Over(delta),
		home: fixed.Vec{X: c.Field.X / 8, Y: c.Field.Y * fixed.Length(id) / fixed.Length(o.Players+1)},
		rng:  ecs.NewRand(o.Game.Seed, "pilot"+strconv.Itoa(int(id))),
	}
	for _, k := range c.Kinds {
		if k.Role == wire.RoleShip {
			p.ship = k
		}
	}
	return p
}

// decide returns the move that is hit latest or never, and of equals the one
// that ends nearest to the goal.
func (p *pilot) decide(ship game.Ship, seen []wire.Entity) wire.Keys {
	if p.rng.Chance(lapse) {
		return ship.Keys
	}
	p.findThreats(ship.Pos, seen)
	goal := p.goal(ship, seen)
	best, longest, nearest := wire.Keys(0), -1, fixed.Length(0)
	for _, m := range moves {
		step := fixed.Vec{X: m.x * p.step, Y: m.y * p.step}
		safe := p.safeFor(ship.Pos, step)
		if d := distance(p.after(ship.Pos, step, reaction), goal); safe > longest || safe == longest && d < nearest {
			best, longest, nearest = m.keys, safe, d
		}
	}
	return best | wire.Shoot
}

// findThreats keeps what may come within the ship's reach before the horizon.
func (p *pilot) findThreats(pos fixed.Vec, seen []wire.Entity) {
	p.threats = p.threats[:0]
	reach, room := p.step*horizon, fixed.Vec{X: clearance, Y: clearance}
	for i := range seen {
		e := &seen[i]
		k := &p.catalogue.Kinds[e.Kind]
		if k.Role != wire.RoleEnemy && k.Role != wire.RoleEnemyMissile {
			continue
		}
		t := threat{e.Pos.Sub(p.ship.Size).Sub(room), e.Pos.Add(k.Size).Add(room), e.Step}
		x, y := t.step.X*horizon, t.step.Y*horizon
		if pos.X+reach > t.from.X+min(x, 0) && pos.X-reach < t.to.X+max(x, 0) &&
			pos.Y+reach > t.from.Y+min(y, 0) && pos.Y-reach < t.to.Y+max(y, 0) {
			p.threats = append(p.threats, t)
		}
	}
}

// safeFor returns the ticks until a ship that keeps moving by step is hit.
func (p *pilot) safeFor(pos, step fixed.Vec) int {
	const stride = 3
	for n := fixed.Length(stride); n <= horizon && len(p.threats) > 0; n += stride {
		at := p.after(pos, step, n)
		for _, t := range p.threats {
			if x, y := at.X-t.step.X*n, at.Y-t.step.Y*n; x > t.from.X && x < t.to.X && y > t.from.Y && y < t.to.Y {
				return int(n)
			}
		}
	}
	return math.MaxInt
}

func (p *pilot) after(pos, step fixed.Vec, ticks fixed.Length) fixed.Vec {
	most := p.catalogue.Field.Sub(p.ship.Size)
	return fixed.Vec{X: min(max(pos.X+step.X*ticks, 0), most.X), Y: min(max(pos.Y+step.Y*ticks, 0), most.Y)}
}

// goal is in line with the handiest enemy ahead, unless the ship is hurt and
// something that is neither friend nor foe is handier: that may be a gift.
// Each pilot favours its own band of the field, so that a team spreads out.
func (p *pilot) goal(ship game.Ship, seen []wire.Entity) fixed.Vec {
	goal, least, last := p.home, fixed.Length(math.MaxInt64), p.target
	for i := range seen {
		e := &seen[i]
		k := &p.catalogue.Kinds[e.Kind]
		ahead := e.Pos.X - ship.Pos.X
		var at fixed.Vec
		switch {
		case k.Role == wire.RoleEnemy && ahead > p.ship.Size.X && e.Pos.X < p.catalogue.Field.X:
			at = fixed.Vec{X: p.home.X, Y: p.lead(e, &last, ahead) + k.Size.Y/2 - p.catalogue.MissileOffset.Y}
		case k.Role == wire.RoleOther && ahead > -k.Size.X && ship.Health < int(p.ship.Health):
			at = fixed.Vec{X: min(e.Pos.X, 2*p.home.X), Y: e.Pos.Y + (k.Size.Y-p.ship.Size.Y)/2}
		default:
			continue
		}
		if cost := ahead/2 + abs(at.Y-ship.Pos.Y) + abs(at.Y-p.home.Y); cost < least {
			goal, least, p.target = at, cost, *e
		}
	}
	return goal
}

// lead guesses the height at which a missile would meet an enemy. Only one that
// has kept its course, and is no quicker than the ship, is led all the way.
func (p *pilot) lead(e, last *wire.Entity, ahead fixed.Length) fixed.Length {
	ticks := ahead / max(p.shotStep-e.Step.X, 1)
	if e.ID != last.ID || e.Step != last.Step || abs(e.Step.Y) >= p.step {
		ticks = min(ticks, reaction)
	}
	y, floor := e.Pos.Y+e.Step.Y*min(ticks, 10*horizon), p.catalogue.Field.Y-p.catalogue.Kinds[e.Kind].Size.Y
	return floor - abs(floor-abs(y)) // what meets an edge is likely to turn back
}

func distance(a, b fixed.Vec) fixed.Length { return abs(a.X-b.X) + abs(a.Y-b.Y) }

func abs(l fixed.Length) fixed.Length { return max(l, -l) }
