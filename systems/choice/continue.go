package choice

import (
	"cmp"
	"math"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems/ship"
)

// Continue asks "Continue?" of a player whose ship is dead and will not respawn.
// With "Yes" it returns at once, with as many lives as a player joins with. With
// "No", or no answer, it stays dead. The match is not lost while anyone is being
// asked. The offer's name is "continue", and its numbers can be tuned under [continue].
type Continue struct {
	_ struct{}

	// Count is how often each seat can continue in a match: 3 if zero.
	Count int `tune:"count" help:"continues for each seat" min:"0" max:"1000"`
	// Time is how long a player has to answer: 10 s if zero.
	Time fixed.Duration `tune:"time" help:"how long a player has to answer" min:"1" max:"600"`
	// Then, unless nil, runs when a player continues, as to reset their score.
	Then func(s ship.Ship)
}

// credits go by seat, so that leaving and joining again gains none.
type credits struct {
	Seats [math.MaxUint8 + 1]credit
	// Won says that the game was won while all lay dead. It counts if one continues.
	Won bool
}

type credit struct {
	Used    uint16
	Refused bool // since the ship last lived
}

// continues is a Continue in one world.
type continues struct {
	Continue
	*credits
	world *ecs.World
	deck  *deck
}

// Info implements ecs.Plugin.
func (*Continue) Info() ecs.PluginInfo {
	return ecs.PluginInfo{Name: pluginName("continue"), Version: 1, Needs: []ecs.Plugin{dealerPlugin}}
}

// Install implements ecs.Plugin.
func (c *Continue) Install(w *ecs.World) {
	in := &continues{world: w, credits: ecs.State[credits](w), Continue: ecs.Tune(w, "continue", Continue{
		Count: cmp.Or(c.Count, 3), Time: cmp.Or(c.Time, 10*fixed.Second), Then: c.Then,
	})}
	offer := &Offer{Name: "continue", Title: "Continue?", Time: in.Time, Cards: []Card{
		{Title: "Yes", Take: in.accept},
		{Title: "No", Refusal: true, Take: func(s ship.Ship) { in.Seats[s.Player].Refused = true }},
	}}
	offer.Install(w)
	in.deck = rules.Find[deck](w, offer)
	rules.Keep(w, c, in)
	rules.Of(w).Ending.Reprieve = in
	w.AddSystem(ecs.System{Name: "continue", Stage: ecs.Snapshot, Before: []string{"departures"}, Run: in.run})
}

// Left returns how many continues a ship's player has left. It suits a hud.Gauge's Read.
func (c *Continue) Left(s ship.Ship) int {
	in := rules.Find[continues](s.World(), c)
	return max(in.Count-int(in.Seats[s.Player].Used), 0)
}

// Spares implements rules.Reprieve.
func (c *continues) Spares(player wire.PlayerID) bool {
	seat := c.Seats[player]
	return !seat.Refused && int(seat.Used) < c.Count
}

// HoldsWin implements rules.Reprieve.
func (c *continues) HoldsWin() bool {
	c.Won = c.deck.rows.Current()
	return c.Won
}

func (c *continues) run(*ecs.Rand) {
	g := rules.Of(c.world)
	for s := range ship.All(c.world) {
		h, e := c.deck.handOf(s.Player)
		switch {
		case s.Alive() || g.Ships.UntilRespawn(s.Player) > 0:
			c.Seats[s.Player].Refused = false
			if h != nil { // a new wave has brought it back
				c.world.Remove(e)
			}
			if c.Won {
				g.Ending.Win()
			}
		case h == nil && c.Spares(s.Player) && !g.Ending.Over():
			c.deck.ask(s)
		}
	}
}

func (c *continues) accept(s ship.Ship) {
	if s.Alive() {
		return
	}
	c.Seats[s.Player].Used++
	s.SetLives(rules.Of(c.world).Ships.StartingLives)
	s.Respawn(0)
	if c.Then != nil {
		c.Then(s)
	}
}
