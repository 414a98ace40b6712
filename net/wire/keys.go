package wire

// Keys is the set of keys that a player holds.
type Keys uint16

// The keys. Opposite directions cancel.
const (
	Up Keys = 1 << iota
	Down
	Left
	Right
	Shoot
)
