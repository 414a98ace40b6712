package systems

import (
	"cmp"
	"slices"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems/internal/rig"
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

// fleet caches the ships, which every aiming enemy asks for.
type fleet struct {
	ships   []Ship
	rigs    []*rig.Rig // by player
	changes uint64
}

func (g *Game) installShips() {
	t := &g.tuning.ship
	g.gear.install(g)
	g.fleet.rigs = make([]*rig.Rig, 1+g.tuning.game.Seats)
	g.ship = g.NewKind(wire.Kind{
		Name: "ship", Role: wire.RoleShip, Size: t.Size, Health: int32(t.Health), Looks: shipLooks,
	}, g.Pilot, g.Hull, g.gear.Rig)
	g.ship.archetype.Reserve(g.tuning.game.Seats)
}

func (g *Game) addShip(id wire.PlayerID) {
	if e, ok := g.ship.Spawn(g.start(id)); ok {
		g.Pilot.Get(e).Player = id
		g.Display.Get(e).Look = 1
		for _, h := range g.gear.Hooks {
			h.Fit(e)
		}
	}
	g.world.Flush()
	if s, ok := g.Ship(id); ok {
		g.gear.born(s)
		g.world.Flush()
	}
}

// removeShip lets the player's missiles fly on, but score for nobody, so that
// the id's next holder inherits nothing.
func (g *Game) removeShip(id wire.PlayerID) {
	if s, ok := g.Ship(id); ok {
		g.world.Remove(s.Entity)
	}
	g.world.Flush()
	for e, m := range g.Missile.All() {
		if m.Owner == id {
			m.Owner = 0
			if k := g.KindOf(e); k != nil && k.info.Role == wire.RolePlayerMissile {
				g.Display.Get(e).Look = 0
			}
		}
	}
}

// start fills a column from the top, and then the next to its right.
func (g *Game) start(id wire.PlayerID) fixed.Vec {
	t, n := &g.tuning.ship, fixed.Length(id-1)
	rows := max((g.Field().Y-t.Size.Y)/t.Start.Y, 1)
	return g.clampShip(fixed.Vec{X: t.Start.X * (1 + n/rows), Y: t.Start.Y * (1 + n%rows)})
}

func (g *Game) clampShip(pos fixed.Vec) fixed.Vec {
	most := g.Field().Sub(g.tuning.ship.Size)
	return fixed.Vec{X: min(max(pos.X, 0), most.X), Y: min(max(pos.Y, 0), most.Y)}
}

// Ships returns every ship, living or dead, in the order of the players' ids.
func (g *Game) Ships() []Ship {
	if g.fleet.changes != g.ship.archetype.Changes() {
		g.gatherShips()
	}
	return g.fleet.ships
}

func (g *Game) gatherShips() {
	f := &g.fleet
	f.ships, f.changes = f.ships[:0], g.ship.archetype.Changes()
	for _, t := range g.ship.Tables() {
		for i, e := range t.Entities() {
			f.ships = append(f.ships, Ship{
				&g.Body.Column(t)[i], &g.Pilot.Column(t)[i], &g.Hull.Column(t)[i], &g.Display.Column(t)[i], e,
			})
			f.rigs[g.Pilot.Column(t)[i].Player] = &g.gear.Rig.Column(t)[i]
		}
	}
	slices.SortFunc(f.ships, func(a, b Ship) int { return cmp.Compare(a.Player, b.Player) })
}

// Ship returns a player's ship. For its speed, weapon and lives, see ship.Get.
func (g *Game) Ship(id wire.PlayerID) (Ship, bool) {
	ships := g.Ships()
	for i := range ships {
		if ships[i].Player == id {
			return ships[i], true
		}
	}
	return Ship{}, false
}

// NearestShip returns the living ship whose centre is nearest to a point, and
// of several the one with the lowest player id.
func (g *Game) NearestShip(to fixed.Vec) (Ship, bool) {
	ships, nearest := g.Ships(), -1
	var least fixed.Vec
	for i := range ships {
		if s := &ships[i]; s.Health > 0 {
			if d := s.Center().Sub(to); nearest < 0 || d.Shorter(least) {
				nearest, least = i, d
			}
		}
	}
	if nearest < 0 {
		return Ship{}, false
	}
	return ships[nearest], true
}

// ShipTouching returns a living ship whose hitbox has overlapped b during this tick,
// and of several the one with the lowest player id.
func (g *Game) ShipTouching(b *components.Body) (Ship, bool) {
	for _, s := range g.Ships() {
		if s.Alive() && g.touchesShip(&s, b) {
			return s, true
		}
	}
	return Ship{}, false
}

// Over reports whether the match has been ended, or there are players and all
// are dead, with none to respawn.
func (g *Game) Over() bool {
	if g.ended() {
		return true
	}
	ships := g.Ships()
	for _, s := range ships {
		if s.Alive() || g.fleet.rigs[s.Player].Respawn > 0 {
			return false
		}
	}
	return len(ships) > 0
}

func (g *Game) revive() {
	if !g.tuning.ship.Revive || g.Over() {
		return
	}
	for _, s := range g.Ships() {
		if !s.Alive() {
			g.respawn(s)
		}
	}
}

func (g *Game) untilRespawn(id wire.PlayerID) fixed.Duration {
	if s, ok := g.Ship(id); ok && !s.Alive() {
		return g.fleet.rigs[id].Respawn
	}
	return 0
}

func (g *Game) respawn(s Ship) {
	s.Health, s.Pos, s.Step, s.Reload, s.Grace = g.tuning.ship.Health, g.start(s.Player), fixed.Vec{}, 0, 0
	g.fleet.rigs[s.Player].Respawn = 0
	g.gear.born(s)
}
