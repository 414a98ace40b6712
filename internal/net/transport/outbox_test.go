package transport

import "testing"

func TestOnlyABacklogBeyondTwoLongMessagesIsSlow(t *testing.T) {
	o := &outbox{writing: true} // as if the writer were stuck
	long, short := make([]byte, 3*maxBacklog), make([]byte, 1020)
	for i, message := range [][]byte{short, long, short, long, short} {
		if !o.add(message) {
			t.Fatalf("message %d was refused", i)
		}
	}
	taken := 3
	for taken < 2000 && o.add(short) {
		taken++
	}
	if taken != maxBacklog/1024 {
		t.Errorf("%d KiB of short messages were taken", taken)
	}
}
