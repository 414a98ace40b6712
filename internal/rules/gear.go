package rules

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/net/wire"
)

// Gear is what plugins have declared for all ships: hooks, buttons and weapons.
type Gear struct {
	// Weapons is nil until a weapon is declared.
	Weapons Weapons

	game     *Game
	hooks    []GearHooks
	buttons  wire.Keys         // those that are declared
	defaults map[string]string // the label of what each default key presses
	// What a hook itself deals or fires goes past the hooks, so they cannot recurse.
	hitting, firing bool
}

// GearHooks are how one piece of gear hears of ships.
type GearHooks interface {
	// OnFit adds components to a new ship. They are there when OnBorn runs.
	OnFit(ship ecs.Entity)
	OnBorn(id wire.PlayerID)
	OnDied(id wire.PlayerID)
	// OnHit returns the damage that a blow really does. by may be nil.
	OnHit(id wire.PlayerID, damage int, by *Kind) int
	OnFired(id wire.PlayerID, shot ecs.Entity)
	OnScored(id wire.PlayerID, points int) int
}

// Weapons are those of package weapon.
type Weapons interface {
	// Trigger works a living ship's weapon, other than the Gun, for a tick.
	Trigger(s *Ship, r *Rig, l wire.Loadout)
}

// Add adds a piece of gear. Its hooks run after those of the ones before it.
func (r *Gear) Add(h GearHooks) { r.hooks = append(r.hooks, h) }

func (r *Gear) install(g *Game) {
	r.game, r.defaults = g, map[string]string{}
	g.world.AddNames("weapons", func() (names []string) {
		for _, weapon := range r.game.Declared.Weapons {
			names = append(names, weapon.Name)
		}
		return names
	})
}

// born runs when a ship joins or returns. No client predicts it yet, so its
// loadout needs no delay.
func (r *Gear) born(s Ship) {
	for _, h := range r.hooks {
		h.OnBorn(s.Player)
	}
	if state := r.game.Ships.Rig.Get(s.Entity); state != nil {
		state.Settle()
	}
}

// hit returns the damage that a blow really does to a living ship.
func (r *Gear) hit(s Ship, damage int, by *Kind) int {
	if state := r.game.Ships.Rig.Get(s.Entity); state == nil || state.Protected > 0 {
		return 0
	}
	if r.hitting {
		return damage
	}
	r.hitting = true
	for _, h := range r.hooks {
		if damage > 0 {
			damage = h.OnHit(s.Player, damage, by)
		}
	}
	r.hitting = false
	return damage
}

func (r *Gear) died(s Ship) {
	for _, h := range r.hooks {
		h.OnDied(s.Player)
	}
}

// Fired tells the gear, and whoever reads ShotFired, of a ship's shot.
func (r *Gear) Fired(id wire.PlayerID, shot ecs.Entity) {
	r.game.Events.fired.Emit(ShotFired{Player: id, Shot: shot, Kind: r.game.Kinds.Of(shot)})
	if r.firing {
		return
	}
	r.firing = true
	for _, h := range r.hooks {
		if r.game.world.Alive(shot) {
			h.OnFired(id, shot)
		}
	}
	r.firing = false
}

// scored returns what a kill is really worth to a ship.
func (r *Gear) scored(s Ship, points int) int {
	for _, h := range r.hooks {
		points = h.OnScored(s.Player, points)
	}
	return points
}
