package rules

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/rules/sweep"
	"github.com/sortie-engine/sortie/net/wire"
)

// A Ship gathers the components of a player's ship. It is valid until the
// running system returns; keep its Entity or its Player instead.
type Ship struct {
	*components.Body
	*components.Pilot
	*components.Hull
	*components.Display
	Entity ecs.Entity
}

// Alive reports whether the ship has health left. A dead ship stays an entity.
func (s Ship) Alive() bool { return s.Health > 0 }

// Ships are the players' ships: their births, their flight and their return.
type Ships struct {
	game *Game
	kind *Kind
	// Rig is on every ship.
	Rig ecs.Component[Rig]
	// StartingLives are those that a player joins with, or 0 in a game without lives.
	StartingLives int

	// A cache, since every aiming enemy asks for the ships.
	ships   []Ship
	rigs    []*Rig // by player
	changes uint64
}

func (f *Ships) install(g *Game) {
	t := &g.tuning.ship
	f.game, f.Rig = g, ecs.Register[Rig](g.world)
	AddExtras(g, f.Rig, describeRig)
	f.rigs = make([]*Rig, 1+g.tuning.game.Seats)
	f.kind = g.Kinds.New(wire.Kind{
		Name: "ship", Role: wire.RoleShip, Size: t.Size, Health: int32(t.Health), Looks: g.Field.TurnLooks(shipLooks),
	}, g.Pilot, g.Hull, f.Rig)
	f.kind.archetype.Reserve(g.tuning.game.Seats)
}

// All returns every ship, living or dead, in the order of the players' ids.
func (f *Ships) All() []Ship {
	if f.changes != f.kind.archetype.Changes() {
		f.gather()
	}
	return f.ships
}

func (f *Ships) gather() {
	g := f.game
	f.ships, f.changes = f.ships[:0], f.kind.archetype.Changes()
	for _, t := range f.kind.Tables() {
		for i, e := range t.Entities() {
			f.ships = append(f.ships, Ship{
				&g.Body.Column(t)[i], &g.Pilot.Column(t)[i], &g.Hull.Column(t)[i], &g.Display.Column(t)[i], e,
			})
			f.rigs[g.Pilot.Column(t)[i].Player] = &f.Rig.Column(t)[i]
		}
	}
	slices.SortFunc(f.ships, func(a, b Ship) int { return cmp.Compare(a.Player, b.Player) })
}

// Get returns a player's ship.
func (f *Ships) Get(id wire.PlayerID) (Ship, bool) {
	ships := f.All()
	for i := range ships {
		if ships[i].Player == id {
			return ships[i], true
		}
	}
	return Ship{}, false
}

// Nearest returns the living ship whose centre is nearest to a point, and of
// several the one with the lowest player id.
func (f *Ships) Nearest(to fixed.Vec) (Ship, bool) {
	if s := f.Closest(to); s != nil {
		return *s, true
	}
	return Ship{}, false
}

// Closest is Nearest with no copy. It returns nil if no ship lives.
func (f *Ships) Closest(to fixed.Vec) *Ship {
	ships, nearest := f.All(), -1
	leastHi, leastLo := ^uint64(0), ^uint64(0)
	for i := range ships {
		if s := &ships[i]; s.Health > 0 {
			d := s.Center().Sub(to)
			x, y := uint64(max(d.X, -d.X)), uint64(max(d.Y, -d.Y))
			xHi, xLo := bits.Mul64(x, x)
			yHi, yLo := bits.Mul64(y, y)
			lo, carry := bits.Add64(xLo, yLo, 0)
			hi := xHi + yHi + carry
			_, borrow := bits.Sub64(lo, leastLo, 0)
			if _, nearer := bits.Sub64(hi, leastHi, borrow); nearer != 0 {
				nearest, leastHi, leastLo = i, hi, lo
			}
		}
	}
	if nearest < 0 {
		return nil
	}
	return &ships[nearest]
}

// Touching returns a living ship whose hitbox has overlapped b during this tick,
// and of several the one with the lowest player id.
func (f *Ships) Touching(b *components.Body) (Ship, bool) {
	for _, s := range f.All() {
		if s.Alive() && f.touches(&s, b) {
			return s, true
		}
	}
	return Ship{}, false
}

func (f *Ships) solid(s *Ship) sweep.Solid {
	solid := sweep.Solid{Body: s.Body, Display: s.Display}
	for _, t := range f.kind.Tables() {
		if f.game.Hitbox.Column(t) != nil { // spares most games the look-up
			solid.Hitbox = f.game.Hitbox.Get(s.Entity)
		}
	}
	return solid
}

// touches reports whether b has overlapped a ship's hitbox.
func (f *Ships) touches(s *Ship, b *components.Body) bool {
	figure := f.solid(s).Figure()
	return !f.game.Collisions.off && figure.Touches(&sweep.Figure{Body: *b})
}
