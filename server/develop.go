package server

// Develop makes a server a developer's, as "sortie dev" does. Players can step
// a match, slow it down, and go back to a checkpoint. A panic or an endless loop
// pauses the match just before it. A room that is handed over takes the new tuning
// at once, and pauses if the new build has lost enemies. Nothing is recorded.
type Develop struct {
	// Panicked, unless nil, is given the report of each of those, which players see too.
	Panicked func(report string)

	_ struct{} // fields will be added, so name the ones you set
}

// ShowProblem shows a text to the players of a server with Config.Develop, such
// as a compiler's complaint. An empty one takes it away.
func (s *Server) ShowProblem(text string) { s.shared.SetProblem(text) }
