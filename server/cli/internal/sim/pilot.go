package sim

import (
	"math"
	"strconv"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/net/wire"
)

// A pilot plays like a practised person. It knows only what a client sees,
// expects everything to keep its course, and is sometimes slow to react. Among
// bullets, beams and walls it concentrates: it decides more often, lapses less,
// and weaves. It uses integers alone, so that a seed plays the same match on every CPU.
type pilot struct {
	id        wire.PlayerID
	catalogue wire.Catalogue
	field     fixed.Vec // its size, with X ahead and Y across, as all that the pilot sees is
	delta     fixed.Duration
	rng       *ecs.Rand
	held      wire.Input
	seq       uint16 // of held

	ship    wire.Entity
	step    fixed.Length // of the ship in a tick
	danger  danger
	aim     aim
	buttons buttons
}

const (
	reaction     = 15                 // ticks between two decisions
	lapse        = 35 * fixed.Percent // of decisions, in which the keys stay as they are
	keenReaction = 5
	keenLapse    = 15 * fixed.Percent
)

var moves = [...]fixed.Vec{{}, {Y: -1}, {Y: 1}, {X: -1}, {X: 1}, {X: -1, Y: -1}, {X: -1, Y: 1}, {X: 1, Y: -1}, {X: 1, Y: 1}}

func newPilot(o Options, id wire.PlayerID, speed int) pilot {
	c, name := o.Rules.Catalogue(), strconv.Itoa(int(id))
	field := rules.Axes{Forward: c.Forward}.TurnSize(c.Field)
	return pilot{
		id: id, field: field, catalogue: c, delta: fixed.Duration(speed), rng: ecs.NewRand(o.Game.Seed, "pilot"+name),
		aim: aim{
			home:         fixed.Vec{X: field.X / 8, Y: field.Y * fixed.Length(id) / fixed.Length(o.Players+1)},
			ignoredUntil: make([]int64, len(c.Kinds)),
		},
		buttons: newButtons(&c, ecs.NewRand(o.Game.Seed, "thumb"+name)),
	}
}

// decides reports whether the pilot is to be asked for its keys before a tick.
func (p *pilot) decides(tick int64) bool {
	return tick%reaction == 0 || (p.danger.tricky || p.catalogue.Controls.Turn != 0) && tick%keenReaction == 0
}

// decide sets what the pilot holds.
func (p *pilot) decide(tick int64, ship *wire.Entity, helm wire.Helm, seen []wire.Entity) {
	chance := lapse
	if p.danger.tricky {
		chance = keenLapse
	}
	if p.rng.Chance(chance) {
		return
	}
	p.ship, p.step = *ship, helm.Now.Speed.Over(p.delta)
	p.danger.survey(ship, p.step, seen, p.catalogue.Kinds)
	var goal fixed.Vec
	if c := &p.catalogue.Controls; c.Aim || c.Turn != 0 {
		goal = p.allRound(tick, helm.Now, seen)
	} else {
		goal = p.goal(tick, helm.Now, seen)
		goal.Y = p.danger.lane(ship.Pos, goal.Y, p.field.Y-ship.Size.Y)
	}

	steer := p.dodge
	if p.danger.tricky {
		steer = p.weave
	}
	keys, safe := steer(goal)
	if p.catalogue.Controls.Turn != 0 {
		keys = p.turnAndThrust(keys, &helm.Flight, safe)
	}
	p.held.Keys = keys | wire.Shoot | p.buttons.hold(helm, p.aim.targets, safe)
}

// dodge returns the move that is hit latest or never, and of equals the one
// that ends nearest to the goal.
func (p *pilot) dodge(goal fixed.Vec) (best wire.Keys, longest int) {
	nearest := fixed.Length(math.MaxInt64)
	for i, m := range moves {
		safe, _ := p.danger.judge(func(ticks int) fixed.Vec { return p.after(i, ticks) })
		if d := distance(p.after(i, reaction), goal); safe > longest || safe == longest && d < nearest {
			best, longest, nearest = p.keysFor(m), safe, d
		}
	}
	return best, longest
}

// weave weighs short moves that stop in a gap as well as long ones. It takes
// the least harmful, even from within a beam's warning.
func (p *pilot) weave(goal fixed.Vec) (best wire.Keys, longest int) {
	least, nearest := math.MaxInt, fixed.Length(0)
	for i, m := range moves {
		for _, lasts := range [...]int{keenReaction, 2 * keenReaction, 4 * keenReaction, horizon} {
			safe, harm := p.danger.judge(func(ticks int) fixed.Vec { return p.after(i, min(ticks, lasts)) })
			if d := distance(p.after(i, keenReaction), goal); harm < least || harm == least && d < nearest {
				best, longest, least, nearest = p.keysFor(m), safe, harm, d
			}
			if harm == 0 || m == (fixed.Vec{}) {
				break
			}
		}
	}
	return best, longest
}

// after returns where one of the moves takes the ship.
func (p *pilot) after(move, ticks int) fixed.Vec {
	m, pos, way := moves[move], p.ship.Pos, p.step*fixed.Length(ticks)
	most := p.field.Sub(p.ship.Size)
	return fixed.Vec{X: min(max(pos.X+m.X*way, 0), most.X), Y: min(max(pos.Y+m.Y*way, 0), most.Y)}
}

func distance(a, b fixed.Vec) fixed.Length { return abs(a.X-b.X) + abs(a.Y-b.Y) }

func abs(l fixed.Length) fixed.Length { return max(l, -l) }
