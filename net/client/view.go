package client

import (
	"time"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
)

// A View is the world at one cycle. It never changes, and must not be changed.
type View struct {
	// Match counts the room's matches, from 1.
	Match uint32
	// Cycle is the server time, and Tick the same in ticks, three to a cycle.
	Cycle int64
	Tick  uint32
	Mode  wire.Mode
	// Entities are the things on the field, in no particular order. Their places
	// are true to a pixel. Outside lockstep, a crowd of 64 or more things that steer
	// is true to 2 px near a ship and to 6 px far away, or coarser on a slow line.
	Entities []wire.Entity
	// Readings are the gauges, and the banner, backdrop and music that are current.
	Readings  wire.Readings
	Catalogue *wire.Catalogue
	// Forced says that no snapshot came for this cycle, so the entities have
	// been moved along their last trajectories.
	Forced bool
	// Partial says that some pieces of a large snapshot have not come yet.
	Partial bool
	// InputDelay is, in a view that acknowledges a change of keys, how long ago
	// that change was prepared. Otherwise it is 0.
	InputDelay time.Duration
}

// Kind returns the kind of one of the view's entities.
func (v *View) Kind(e wire.Entity) *wire.Kind { return &v.Catalogue.Kinds[e.Kind] }

// Screen returns the part of the field that players see. In a game with a camera,
// Entities lacks what is far outside it, but for ships and bosses.
func (v *View) Screen() fixed.Rect { return v.Catalogue.ViewAt(v.Readings) }

// Ship returns a player's ship, which has no health while the player is dead.
func (v *View) Ship(player wire.PlayerID) (wire.Entity, bool) {
	for _, e := range v.Entities {
		if v.Kind(e).Role == wire.RoleShip && e.Values[wire.ShipPlayer] == int32(player) {
			return e, true
		}
	}
	return wire.Entity{}, false
}

// View returns the newest view.
func (c *Client) View() *View {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.view()
}

func (c *Client) view() *View {
	if c.latest == nil {
		if !c.started() { // between a match's announcement and its state
			return c.shown
		}
		cycle, tick := c.clock.now()
		c.latest = &View{
			Match: c.match, Cycle: cycle, Tick: tick, Mode: c.clock.mode, Catalogue: c.catalogue,
			Forced: c.clock.forced > 0, Partial: !c.world.Complete(), InputDelay: c.input.delay,
		}
		c.latest.Readings = c.world.Readings()
		if !c.options.OmitEntities {
			c.latest.Entities = c.world.Entities(nil, tick)
		}
		c.shown = c.latest
	}
	return c.latest
}

// Cycle returns the server time: the cycles that this match has run, with
// those that the client has forced.
func (c *Client) Cycle() int64 {
	c.mu.Lock()
	defer c.mu.Unlock()
	cycle, _ := c.clock.now()
	return cycle
}

// Mode returns the play mode.
func (c *Client) Mode() wire.Mode {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.clock.mode
}
