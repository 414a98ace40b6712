package rules

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/internal/legacy"
	"github.com/sortie-engine/sortie/net/wire"
)

// Ending says whether the match is over, and how.
type Ending struct {
	// Reprieve is nil in a game without continues.
	Reprieve Reprieve

	game  *Game
	state *outcome
}

// A Reprieve lets players go on after their last life.
type Reprieve interface {
	// Spares reports whether a player whose ship is dead may yet choose to go on.
	Spares(player wire.PlayerID) bool
	// HoldsWin reports whether a win that comes while all are dead waits for that choice.
	HoldsWin() bool
}

// outcome is how the match has ended, if it has.
type outcome struct {
	_ struct{} `save:"systems.ending"`

	Won, Lost bool
}

func (n *Ending) install(g *Game) { n.game, n.state = g, ecs.State[outcome](g.world) }

// Win ends the match as won, unless Lose has ended it.
func (n *Ending) Win() {
	if n.Reprieve == nil || !n.allDead() || !n.Reprieve.HoldsWin() {
		n.state.Won = !n.state.Lost
	}
}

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
// dead, with none to respawn or to continue.
func (n *Ending) Over() bool { return n.ended() || n.allDead() && !n.spared() }

func (n *Ending) spared() bool {
	if n.Reprieve != nil {
		for _, s := range n.game.Ships.All() {
			if n.Reprieve.Spares(s.Player) {
				return true
			}
		}
	}
	return false
}

// allDead reports whether there are players and all are dead, with none to respawn.
func (n *Ending) allDead() bool {
	ships := n.game.Ships.All()
	for i := range ships {
		if s := &ships[i]; s.Health > 0 || n.game.Ships.rigs[s.Player].Respawn > 0 {
			return false
		}
	}
	return len(ships) > 0
}
