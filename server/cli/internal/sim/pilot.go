package sim

import (
	"math"
	"strconv"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/internal/rules/crowd"
	"github.com/sortie-engine/sortie/net/wire"
)

// A Pilot plays like a practised person. It knows only what a client sees,
// expects everything to keep its course, and is sometimes slow to react. Among
// bullets, beams and walls it concentrates: it decides more often, lapses less,
// and weaves. It uses integers alone, so that a seed plays the same match on every CPU.
type Pilot struct {
	id        wire.PlayerID
	catalogue wire.Catalogue
	axes      rules.Axes
	field     fixed.Vec // its size, with X ahead and Y across, as all that the pilot sees is
	delta     fixed.Duration
	rng       *ecs.Rand
	held      wire.Input
	asked     int64 // the tick of the last Decides

	ship    wire.Entity
	helm    wire.Helm
	step    fixed.Length // of the ship in a tick
	danger  danger
	aim     aim
	buttons buttons

	// These lie as they do on the field: the ship's box, where it may go, and the maps.
	box, bounds fixed.Rect
	terrain     wire.Terrain
	later       wire.Terrain // scratch
	flow        crowd.Flow
}

const (
	reaction     = 15                 // ticks between two decisions
	lapse        = 35 * fixed.Percent // of decisions, in which the keys stay as they are
	keenReaction = 5
	keenLapse    = 15 * fixed.Percent
)

var moves = [...]fixed.Vec{{}, {Y: -1}, {Y: 1}, {X: -1}, {X: 1}, {X: -1, Y: -1}, {X: -1, Y: 1}, {X: 1, Y: -1}, {X: 1, Y: 1}}

// NewPilot returns the pilot of one ship in a team of so many, at a game speed in percent.
func NewPilot(c wire.Catalogue, id wire.PlayerID, players, speed int, seed uint64) *Pilot {
	name, axes := strconv.Itoa(int(id)), rules.Axes{Forward: c.Forward}
	field := axes.TurnSize(c.Field)
	p := &Pilot{
		id: id, axes: axes, field: field, catalogue: c, delta: fixed.Duration(speed), rng: ecs.NewRand(seed, "pilot"+name), asked: -reaction,
		aim: aim{
			home:         fixed.Vec{X: field.X / 8, Y: field.Y * fixed.Length(id) / fixed.Length(players+1)},
			ignoredUntil: make([]int64, len(c.Kinds)),
		},
		buttons: newButtons(&c, ecs.NewRand(seed, "thumb"+name)),
		danger:  danger{stride: stride},
	}
	if p.hasInertia() {
		p.danger.stride *= 2
	}
	return p
}

// Decides reports whether a decision has come due since it was last called.
func (p *Pilot) Decides(tick int64) bool {
	every, asked := int64(reaction), p.asked
	if p.danger.tricky || p.catalogue.Controls.Turn != 0 {
		every = keenReaction
	}
	p.asked = tick
	return tick/every != asked/every
}

// Decide returns what the pilot holds from a tick on.
func (p *Pilot) Decide(tick int64, s *Sight, helm wire.Helm) wire.Input {
	chance := lapse
	if p.danger.tricky {
		chance = keenLapse
	}
	if p.rng.Chance(chance) || !p.findShips(s) {
		return p.held
	}
	p.helm, p.step = helm, helm.Now.Speed.Over(p.delta)
	p.box, p.terrain = p.boxOnField(p.ship.Pos, p.ship.Size), s.terrain
	p.danger.survey(&p.ship, p.step, s.entities, p.catalogue.Kinds)
	p.surveyTerrain()
	var goal fixed.Vec
	if c := &p.catalogue.Controls; c.Aim || c.Turn != 0 {
		goal = p.allRound(tick, helm.Now, s.entities)
	} else {
		goal = p.goal(tick, helm.Now, s.entities)
	}
	goal.Y = p.danger.lane(p.ship.Pos, goal.Y, p.field.Y-p.ship.Size.Y)

	steer := p.dodge
	if p.danger.tricky {
		steer = p.weave
	}
	move, safe := steer(p.route(goal))
	keys := p.keysFor(move)
	if p.catalogue.Controls.Turn != 0 {
		keys = p.turnAndThrust(move)
	}
	p.held.Keys = keys | wire.Shoot | p.buttons.hold(helm, p.aim.targets, safe)
	return p.held
}

// dodge returns the move that is hit latest or never, and of equals the one
// that ends nearest to the goal.
func (p *Pilot) dodge(goal fixed.Vec) (best fixed.Vec, longest int) {
	nearest := fixed.Length(math.MaxInt64)
	for _, m := range moves {
		c := course{pilot: p, move: m, lasts: p.danger.horizon()}
		safe, _ := p.danger.judge(c.at)
		if safe < longest {
			continue
		}
		if d := distance(p.ends(m, reaction), goal); safe > longest || d < nearest {
			best, longest, nearest = m, safe, d
		}
	}
	return best, longest
}

// weave weighs short moves that stop in a gap as well as long ones. It takes
// the least harmful, even from within a beam's warning.
func (p *Pilot) weave(goal fixed.Vec) (best fixed.Vec, longest int) {
	least, nearest := math.MaxInt, fixed.Length(0)
	for _, m := range moves {
		d := distance(p.ends(m, keenReaction), goal)
		for _, lasts := range [...]int{keenReaction, 2 * keenReaction, 4 * keenReaction, p.danger.horizon()} {
			c := course{pilot: p, move: m, lasts: lasts}
			safe, harm := p.danger.judge(c.at)
			if harm < least || harm == least && d < nearest {
				best, longest, least, nearest = m, safe, harm, d
			}
			if harm == 0 || m == (fixed.Vec{}) {
				break
			}
		}
	}
	return best, longest
}

func distance(a, b fixed.Vec) fixed.Length { return abs(a.X-b.X) + abs(a.Y-b.Y) }

func abs(l fixed.Length) fixed.Length { return max(l, -l) }
