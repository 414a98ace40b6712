package room

import "testing"

func TestChatLogKeepsTheLastLines(t *testing.T) {
	var c chatLog
	for range 100 {
		c.add(Seat{}, "hi")
	}
	for since, want := range map[uint32]int{0: keptLines, 90: 10, 100: 0} {
		if got := c.since(since); len(got) != want || want > 0 && got[want-1].Line != 100 {
			t.Errorf("since line %d: %d lines, want %d", since, len(got), want)
		}
	}
}
