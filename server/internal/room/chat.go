package room

import (
	"slices"

	"github.com/sortie-engine/sortie/internal/net/proto"
)

// keptLines is how many lines of chat a player can miss and still be told.
const keptLines = 64

// A chatLog numbers a room's lines of chat, and keeps the last for those who
// resume. It is plain data.
type chatLog struct {
	Count uint32
	Lines []proto.Said
}

func (c *chatLog) add(from Seat, text string) *proto.Said {
	c.Count++
	line := proto.Said{Player: from.Player, Name: from.Name, Text: text, Line: c.Count}
	c.Lines = append(slices.Delete(c.Lines, 0, max(len(c.Lines)+1-keptLines, 0)), line)
	return &line
}

// since returns the kept lines that came after the given number.
func (c *chatLog) since(line uint32) []proto.Said {
	return c.Lines[len(c.Lines)-min(int(c.Count-line), len(c.Lines)):]
}
