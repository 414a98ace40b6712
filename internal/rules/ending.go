package rules

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/internal/legacy"
)

// Ending says whether the match is over, and how.
type Ending struct {
	game  *Game
	state *outcome
}

// outcome is how the match has ended, if it has.
type outcome struct {
	_ struct{} `save:"systems.ending"`

	Won, Lost bool
}

func (n *Ending) install(g *Game) { n.game, n.state = g, ecs.State[outcome](g.world) }

// Win ends the match as won, unless Lose has ended it.
func (n *Ending) Win() { n.state.Won = !n.state.Lost }

// Lose ends the match as lost, unless Win has ended it.
func (n *Ending) Lose() { n.state.Lost = !n.state.Won }

// Won reports whether the match has ended as won.
func (n *Ending) Won() bool { return n.state.Won }

func (n *Ending) ended() bool { return *n.state != outcome{} }

// decide makes it final that all are dead: no script can then win the match, and
// no newcomer revive it. It runs when a tick ends, and when players come and go.
func (n *Ending) decide() {
	if !n.ended() && n.Over() && !n.game.Legacy.Keeps(legacy.EndingUndecided) {
		n.Lose()
	}
}

// final reports whether play no longer counts. A room runs up to two ticks past
// the end, which must not change the result.
func (n *Ending) final() bool { return n.ended() && !n.game.Legacy.Keeps(legacy.EndingUndecided) }

// Over reports whether the match has been ended, or there are players and all are
// dead, with none to respawn.
func (n *Ending) Over() bool {
	if n.ended() {
		return true
	}
	ships := n.game.Ships.All()
	for _, s := range ships {
		if s.Alive() || n.game.Ships.rigs[s.Player].Respawn > 0 {
			return false
		}
	}
	return len(ships) > 0
}
