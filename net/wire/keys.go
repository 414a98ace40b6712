package wire

// Keys is the set of keys that a player holds.
type Keys uint16

// The keys. Opposite directions cancel. A button does nothing unless the game
// declares it: see Catalogue.Buttons.
const (
	Up Keys = 1 << iota
	Down
	Left
	Right
	Shoot
	Button1
	Button2
	Button3
	Button4
)
