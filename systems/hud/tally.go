package hud

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/ship"
)

// Tally is a plugin that adds to the card of a finished match its length in game
// time, and each player's kills, hits taken and deaths. A Gauge whose Tally is set
// adds a figure of the game's own.
var Tally = ecs.NewPlugin("tally", 1, installTally, timeTally, killTally, hitTally, deathTally)

var (
	timeTally  = &Gauge{Name: "tally-time", Label: "Time", Tally: true, Shared: true, Style: Clock}
	killTally  = &Gauge{Name: "tally-kills", Label: "Kills", Tally: true}
	hitTally   = &Gauge{Name: "tally-hits", Label: "Hits taken", Tally: true}
	deathTally = &Gauge{Name: "tally-deaths", Label: "Deaths", Tally: true}
)

type stopwatch struct{ Elapsed fixed.Duration }

func installTally(w *ecs.World) {
	watch := ecs.State[stopwatch](w)
	kills, hits, deaths := ecs.Events[systems.EnemyDestroyed](w), ecs.Events[systems.PlayerDamaged](w), ecs.Events[systems.PlayerDied](w)
	count := func(g *Gauge, player wire.PlayerID) {
		if s, ok := ship.Get(w, player); ok {
			g.Of(s).Add(1)
		}
	}
	w.AddSystem(ecs.System{Name: "tally", Stage: ecs.Broadcast, After: []string{"gauges"}, Run: func(*ecs.Rand) {
		watch.Elapsed += w.Delta()
		timeTally.In(w).Set(int(watch.Elapsed / fixed.Second))
		for _, e := range kills.All() {
			if e.Killed {
				count(killTally, e.Player)
			}
		}
		for _, e := range hits.All() {
			count(hitTally, e.Player)
		}
		for _, e := range deaths.All() {
			count(deathTally, e.Player)
		}
	}})
}
