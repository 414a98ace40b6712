package client

import (
	"slices"
	"time"

	"github.com/sortie-engine/sortie/net/wire"
)

// A Room says who is in a room and how it is set.
type Room struct {
	// Code lets others join.
	Code string
	// Step is the length of a cycle.
	Step time.Duration
	// Speed is the game speed in percent.
	Speed int
	Wave  int
	// Host is the player who may pause and set the speed.
	Host       wire.PlayerID
	Seats      []wire.Seat
	Spectators int
	// StartsBy is when the match starts without those who are not ready, or zero.
	StartsBy time.Time
}

// Room returns the room as last told.
func (c *Client) Room() Room {
	c.mu.Lock()
	defer c.mu.Unlock()
	room := c.room
	room.Code, room.Step, room.Seats = c.welcome.Room, c.welcome.Step, slices.Clone(room.Seats)
	return room
}

// Player returns the client's own number, or 0 for a spectator.
func (c *Client) Player() wire.PlayerID {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.welcome.Player
}
