package systems

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/internal/host"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems/internal/rig"
)

// ShotFired is the event of a ship firing one missile or bullet.
type ShotFired struct {
	_ struct{}

	Player wire.PlayerID
	Shot   ecs.Entity
	Kind   *Kind
}

// gear calls the hooks of the ships' gear, in the order of their plugins.
type gear struct {
	*rig.Fleet
	game  *Game
	shots *ecs.Queue[ShotFired]
	// What a hook itself deals or fires goes past the hooks, so they cannot recurse.
	hitting, firing bool
}

func (r *gear) install(g *Game) {
	*r = gear{Fleet: rig.Of(g.world), game: g, shots: ecs.Events[ShotFired](g.world)}
	r.Rig, r.Told, r.Fired = ecs.Register[rig.Rig](g.world), host.Declared(g.world), r.fired
	addExtras(g, r.Rig, describeRig)
	addExtras(g, g.Attachment, g.attachments.describe)
	addExtras(g, g.Barrier, describeBarrier)
	g.world.AddNames("weapons", func() (names []string) {
		for _, weapon := range r.Told.Weapons {
			names = append(names, weapon.Name)
		}
		return names
	})
}

// born runs when a ship joins or returns. No client predicts it yet, so its
// loadout needs no notice.
func (r *gear) born(s Ship) {
	for _, h := range r.Hooks {
		h.Born(s.Player)
	}
	if state := r.Rig.Get(s.Entity); state != nil {
		state.Settle()
	}
}

// hit returns the damage that a blow really does to a living ship.
func (r *gear) hit(s Ship, damage int, by *Kind) int {
	if state := r.Rig.Get(s.Entity); state == nil || state.Protected > 0 {
		return 0
	}
	if r.hitting {
		return damage
	}
	index := -1
	if by != nil {
		index = int(by.index)
	}
	r.hitting = true
	for _, h := range r.Hooks {
		if damage > 0 {
			damage = h.Hit(s.Player, damage, index)
		}
	}
	r.hitting = false
	return damage
}

func (r *gear) died(s Ship) {
	for _, h := range r.Hooks {
		h.Died(s.Player)
	}
}

func (r *gear) fired(id wire.PlayerID, shot ecs.Entity) {
	r.shots.Emit(ShotFired{Player: id, Shot: shot, Kind: r.game.KindOf(shot)})
	if r.firing {
		return
	}
	r.firing = true
	for _, h := range r.Hooks {
		if r.game.world.Alive(shot) {
			h.Fired(id, shot)
		}
	}
	r.firing = false
}

// scored returns what a kill is really worth to a ship.
func (r *gear) scored(s Ship, points int) int {
	for _, h := range r.Hooks {
		points = h.Scored(s.Player, points)
	}
	return points
}
