package room

import (
	"testing"
	"time"
)

func TestAPulseCountsEachFreezeOnce(t *testing.T) {
	var p Pulse
	for _, c := range []struct{ second, want int }{{1, 0}, {2, 0}, {4, 0}, {30, 1}, {4, 1}, {30, 1}, {31, 1}, {35, 2}} {
		if got := p.Freezes(time.Unix(int64(c.second), 0)); got != c.want {
			t.Errorf("at %d s it has counted %d, want %d", c.second, got, c.want)
		}
	}
}
