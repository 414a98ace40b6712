package systems

// installSaving tells the world what a save must know of the game.
func (g *Game) installSaving() {
	g.world.AddNames("kinds", func() (names []string) {
		for _, k := range g.kinds {
			names = append(names, k.Name())
		}
		return names
	})
	g.world.OnRestore(func() {
		// The tables give what is due again, and the rest is left only by a panic.
		g.waves.arrivals.due, g.movement.leaving = g.waves.arrivals.due[:0], g.movement.leaving[:0]
		g.nesting.kinds, g.dying = g.nesting.kinds[:0], g.dying[:0]
	})
}
