package logqueue

import (
	"bufio"
	"fmt"
	"io"
	"testing"
	"testing/synctest"
)

func TestEachLineIsWrittenInOrderOrCounted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, w := io.Pipe()
		q := New(w)
		const lines, size = 3000, 1024
		for i := range lines { // while nobody reads
			fmt.Fprintf(q, "%*d\n", size-1, i)
			synctest.Wait()
		}
		q.Close()
		const kept = 1 + maxBytes/size
		if q.Dropped() != lines-kept {
			t.Fatalf("%d lines were dropped", q.Dropped())
		}
		reader := bufio.NewReaderSize(r, size)
		for i := range kept - 10 {
			if line, _ := reader.ReadString('\n'); line != fmt.Sprintf("%*d\n", size-1, i) {
				t.Fatalf("line %d is %q", i, line)
			}
		}
		_ = r.Close()
		q.Close()
		if q.Dropped() != lines-kept+10 {
			t.Errorf("%d lines were dropped once the reader had gone", q.Dropped())
		}
	})
}
