package systems

// ending is how game code has ended the match, if it has.
type ending struct{ Won, Lost bool }

// End ends the match as won or lost. The first call decides.
func (g *Game) End(won bool) {
	if !g.ended() {
		*g.ending = ending{Won: won, Lost: !won}
	}
}

// Won reports whether the match has ended as won. It is then Over too.
func (g *Game) Won() bool { return g.ending.Won }

func (g *Game) ended() bool { return *g.ending != ending{} }
