package rules

import "github.com/sortie-engine/sortie/ecs"

// Ending says whether the match is over, and how.
type Ending struct {
	game  *Game
	state *outcome
}

// outcome is how game code has ended the match, if it has.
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
