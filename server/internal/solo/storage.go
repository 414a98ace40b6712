package solo

import (
	"bytes"
	"context"
	"encoding/json"

	"github.com/sortie-engine/sortie/server/internal/room"
)

// storage is a room.Storage that has the page keep the room, as well as it can.
type storage func(Message)

func (s storage) Checkpoint(data []byte)      { s(Message{Kind: Checkpoint, Data: data}) }
func (s storage) Append(data []byte)          { s(Message{Kind: Journal, Data: bytes.Clone(data)}) }
func (s storage) NeedsCheckpoint() bool       { return false }
func (s storage) Flush(context.Context) error { return nil }

// takeUp starts the stored room if a match was under way in it, and returns the
// page's HeldSeat in JSON. That is null if there is none to go on with.
func (h *host) takeUp(stored []byte) []byte {
	var seat map[string]any
	if len(stored) > 0 {
		const epoch = 2 // no other process can have the room
		switch loaded, err := room.Load(h.shared, stored, false, epoch); {
		case err != nil:
			h.shared.Log.Warn("the stored match cannot be taken up", "error", err)
		case loaded.Pause():
			h.start(loaded.Options, loaded.Start)
			choice := map[string]any{"name": loaded.Seats[0].Name, "room": "", "spectate": false}
			seat = map[string]any{"room": roomCode, "resume": loaded.Seats[0].Token, "choice": choice}
		}
	}
	text, _ := json.Marshal(seat) // plain values
	return text
}
