package room

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sortie-engine/sortie/internal/net/proto"
)

// keptLines is how many lines of chat a player can miss and still be told.
const keptLines = 64

// A chatLog numbers a room's lines of chat, and keeps the last for those who
// resume. It is plain data.
type chatLog struct {
	Count uint32
	Lines []proto.Said
	Key   string // signs marks; made with the first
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

// mark stands for a line's number. A spectator, who has no seat to keep that in,
// shows it on coming back. It is signed, so that nobody reads what was said
// before they first came.
func (c *chatLog) mark(line uint32) string {
	if c.Key == "" {
		c.Key = rand.Text()
	}
	mac := hmac.New(sha256.New, []byte(c.Key))
	fmt.Fprint(mac, line)
	return fmt.Sprintf("%d.%.12x", line, mac.Sum(nil))
}

// lineAt returns the number that a mark stands for, or the last line's if the mark is not this room's.
func (c *chatLog) lineAt(mark string) uint32 {
	number, _, _ := strings.Cut(mark, ".")
	line, err := strconv.ParseUint(number, 10, 32)
	if err != nil || !hmac.Equal([]byte(mark), []byte(c.mark(uint32(line)))) {
		return c.Count
	}
	return uint32(line)
}
