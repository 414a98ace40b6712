package wire

// A Seat is one player's place in a room.
type Seat struct {
	Player PlayerID
	Name   string
	Skin   int
	// Ready says that the player wants the next match to start.
	Ready bool
	// Away says that the player has gone silent, and the seat is being held.
	Away bool
}
