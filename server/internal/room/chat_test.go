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

func TestOnlyARoomsOwnMarkReachesBackInItsChat(t *testing.T) {
	c, other := chatLog{Count: 9}, chatLog{}
	mark := c.mark(5)
	for given, want := range map[string]uint32{mark: 5, "": 9, "0": 9, "0" + mark[1:]: 9, other.mark(5): 9} {
		if got := c.lineAt(given); got != want {
			t.Errorf("the mark %q stands for line %d, want %d", given, got, want)
		}
	}
}
