package client

import (
	"slices"
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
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
	// Awaited are the players for whom the match stands still, after a deploy or a
	// crash. It goes on when they are back, when the host resumes it, or at WaitsUntil.
	Awaited    []wire.PlayerID
	WaitsUntil time.Time
	// StopsBy is when a server that is draining will end the match, or zero.
	StopsBy time.Time
}

func roomOf(m *proto.Room) Room {
	after := func(d time.Duration) time.Time {
		if d == 0 {
			return time.Time{}
		}
		return time.Now().Add(d)
	}
	return Room{
		Speed: m.Speed, Wave: m.Wave, Host: m.Host, Spectators: m.Spectators, Seats: m.Seats,
		StartsBy: after(m.Countdown), Awaited: m.Awaited, WaitsUntil: after(m.Waits), StopsBy: after(m.Stops),
	}
}

// Room returns the room as last told.
func (c *Client) Room() Room {
	c.mu.Lock()
	defer c.mu.Unlock()
	room := c.room
	room.Code, room.Step, room.Seats = c.welcome.Room, c.welcome.Step, slices.Clone(room.Seats)
	room.Awaited = slices.Clone(room.Awaited)
	return room
}

// Player returns the client's own number, or 0 for a spectator.
func (c *Client) Player() wire.PlayerID {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.welcome.Player
}
