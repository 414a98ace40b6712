package crash

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"
)

func TestAnEmptyLoopIsFoundAtItsLine(t *testing.T) {
	started := make(chan Goroutine, 1)
	_, _, line, _ := runtime.Caller(0)
	go func() {
		started <- Self()
		for { //nolint:staticcheck,revive // it spins until the tests end
		}
	}()
	stuck, want := <-started, fmt.Sprint("stuck_test.go:", line+3)
	where := stuck.Where()
	for i := 0; i < 100 && strings.Contains(where, fmt.Sprint("stuck_test.go:", line+2)); i++ { // it has yet to reach the loop
		time.Sleep(10 * time.Millisecond)
		where = stuck.Where()
	}
	if !strings.Contains(where, want) {
		t.Errorf("it is stuck%s, want %s", where, want)
	}
}
