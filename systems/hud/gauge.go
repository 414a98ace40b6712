// Package hud declares what players read around the field: a Gauge for a player
// or for the match, and a Banner. A pointer to either is a plugin, and so is the
// Tally of a finished match. What they show is state, so late joiners, replays and
// saves all have it. For a boss's bar, see enemy.Kind. docs/art.md is the guide.
package hud

import (
	"errors"
	"fmt"
	"math"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/internal/limit"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems/ship"
)

// A Style is how a gauge is drawn.
type Style uint8

// The styles.
const (
	Number Style = iota // in digits, or as one of the Words
	Bar                 // filled up to Max
	Pips                // a mark for each, as for lives
	Clock               // seconds, as 2:05
)

// A Gauge is a whole number that players see: one for each player, or one for
// the match. It keeps the number itself (see Of and In), or shows what Read returns.
type Gauge struct {
	// Name is up to 26 lower-case letters, digits, '-' and '_'. It is required.
	Name string
	// Needs lists the gear and other plugins that Read uses.
	Needs []ecs.Plugin

	// Label stands before the gauge.
	Label string
	Style Style
	// Color is 0xRRGGBB: if zero, the player's colour.
	Color uint32
	// Shared makes one gauge for the match, in place of one for each player.
	Shared bool

	// Start is the number at first, and for a player who joins.
	Start int
	// Max, unless zero, keeps the number from 0 to Max. A Bar needs it.
	Max int
	// Read, if set, gives each player's number at the end of every tick.
	Read func(s ship.Ship) int
	// ReadShared is Read for a Shared gauge.
	ReadShared func(w *ecs.World) int

	// Format is how a Number is written, with "{}" for its digits: "×{}".
	Format string
	// Decimals is how many of the digits follow the point: with 1, 15 is "1.5".
	Decimals int
	// Words are shown in place of the numbers 0, 1 and so on.
	Words []string
	// HideAtZero hides the gauge while its number is 0.
	HideAtZero bool
	// Tally shows the gauge, in writing, on the card of a finished match and not in play.
	Tally bool

	_ struct{}
}

// owner ties a player's number to their ship, so that the seat's next holder inherits nothing.
type owner struct{ Ship ecs.Entity }

// gauges are those of one world.
type gauges struct {
	owners ecs.Component[owner]
	all    []gauge
	ships  []ship.Ship // scratch
}

// A gauge is a Gauge in one world.
type gauge struct {
	*Gauge
	rows   *rules.Readout
	owners ecs.Component[owner]
}

var gaugeSystem = ecs.NewPlugin("gauges", 1, func(w *ecs.World) {
	gs := ecs.Resource[gauges](w)
	gs.owners = ecs.Register[owner](w)
	w.AddSystem(ecs.System{Name: "gauges", Stage: ecs.Broadcast, Run: func(*ecs.Rand) {
		gs.ships = gs.ships[:0]
		for s := range ship.All(w) {
			gs.ships = append(gs.ships, s)
		}
		for i := range gs.all {
			gs.all[i].update(w, gs.ships)
		}
	}})
})

// Info implements ecs.Plugin.
func (g *Gauge) Info() ecs.PluginInfo {
	return ecs.PluginInfo{Name: rules.PluginName("gauge", g.Name), Needs: append([]ecs.Plugin{gaugeSystem}, g.Needs...)}
}

// Install implements ecs.Plugin.
func (g *Gauge) Install(w *ecs.World) {
	if err := g.check(); err != nil {
		panic(err)
	}
	gs := ecs.Resource[gauges](w)
	rules.Of(w).Readouts.Declare(g, wire.Readout{
		Form: wire.Form(g.Style), Text: g.Label, Detail: g.Format, Color: g.Color,
		Decimals: g.Decimals, Words: g.Words, HideAtZero: g.HideAtZero, Tally: g.Tally,
	}, !g.Shared, gs.owners)
	gs.all = append(gs.all, g.in(w))
}

func (g *Gauge) check() error {
	switch {
	case g.Style > Clock:
		return errors.New("its Style is unknown")
	case g.Max < 0 || g.Max > math.MaxInt32 || g.Max == 0 && g.Style == Bar:
		return errors.New("its Max must not be negative or over 2147483647, and a Bar needs one")
	case g.Max > 0 && (g.Start < 0 || g.Start > g.Max):
		return fmt.Errorf("its Start is %d, and must be 0 to its Max of %d", g.Start, g.Max)
	case g.Shared && g.Read != nil || !g.Shared && g.ReadShared != nil:
		return errors.New("a Shared gauge is read by ReadShared, and any other by Read")
	case g.Decimals < 0 || g.Decimals > 6:
		return errors.New("its Decimals must be 0 to 6")
	case len(g.Words) > limit.Words:
		return fmt.Errorf("it has %d Words, and the limit is %d", len(g.Words), limit.Words)
	}
	return nil
}

// update drops the numbers of those who left, and gives everyone else theirs.
func (g *gauge) update(w *ecs.World, ships []ship.Ship) {
	if g.Shared {
		if r := g.reading(0, ecs.Entity{}); g.ReadShared != nil {
			r.Set(g.ReadShared(w))
		}
		return
	}
	for _, t := range g.rows.Tables() {
		for i, o := range g.owners.Column(t) {
			if !w.Alive(o.Ship) {
				w.Remove(t.Entities()[i])
			}
		}
	}
	for i := range ships {
		if r := g.reading(ships[i].Player, ships[i].Entity); g.Read != nil {
			r.Set(g.Read(ships[i]))
		}
	}
}

// Of returns the reading of a ship's player, or the match's if the gauge is Shared.
func (g *Gauge) Of(s ship.Ship) Reading {
	if g.Shared {
		return g.In(s.World())
	}
	in := g.in(s.World())
	return in.reading(s.Player, s.Entity)
}

// In returns the match's reading. It panics unless the gauge is Shared.
func (g *Gauge) In(w *ecs.World) Reading {
	if !g.Shared {
		panic(fmt.Errorf("the gauge %q is not Shared: ask for a ship's number with Of", g.Name))
	}
	in := g.in(w)
	return in.reading(0, ecs.Entity{})
}

func (g *Gauge) in(w *ecs.World) gauge {
	return gauge{g, rules.Of(w).Readouts.Of(g), ecs.Resource[gauges](w).owners}
}

// reading starts a number if the player has none, or only that of an earlier ship.
func (g *gauge) reading(player wire.PlayerID, of ecs.Entity) Reading {
	rows, owners := g.rows, g.owners
	e, ok := rows.Find(player)
	if ok && owners.Get(e).Ship == of {
		return Reading{rows.Values(e)}
	}
	if !ok {
		e = rows.Add(player)
	}
	owners.Get(e).Ship = of
	r := Reading{rows.Values(e)}
	r.SetMax(g.Max)
	r.Set(g.Start)
	return r
}
