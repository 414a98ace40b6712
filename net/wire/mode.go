package wire

import "strconv"

// A Mode is a room's play mode. Game time stands still unless it is Playing.
type Mode uint8

// The play modes.
const (
	Lobby Mode = iota
	Playing
	Paused
	GameOver
)

// String returns the mode's name.
func (m Mode) String() string {
	if m > GameOver {
		return "mode " + strconv.Itoa(int(m))
	}
	return [...]string{"lobby", "playing", "paused", "game over"}[m]
}
