package systems

// ending is how game code has ended the match, if it has.
type ending struct{ Won, Lost bool }

// Win ends the match as won, unless Lose has ended it.
func (g *Game) Win() { g.ending.Won = !g.ending.Lost }

// Lose ends the match as lost, unless Win has ended it.
func (g *Game) Lose() { g.ending.Lost = !g.ending.Won }

// Won reports whether the match has ended as won. It is then Over too.
func (g *Game) Won() bool { return g.ending.Won }

func (g *Game) ended() bool { return *g.ending != ending{} }
