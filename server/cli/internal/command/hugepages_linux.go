package command

import (
	"context"
	"fmt"
	"os"
	"runtime/metrics"
	"strings"
	"sync"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

const hugePage = 2 << 20

// useHugePages keeps a busy server's heap in pages of 2 MiB. Each packet wakes a
// connection that has gone cold, and with small pages up to a tenth of the server's time
// goes to looking up their addresses. Most systems give huge pages only on request,
// and Go makes none.
func useHugePages() (stop func()) {
	setting, _ := os.ReadFile("/sys/kernel/mm/transparent_hugepage/enabled")
	if !strings.Contains(string(setting), "[madvise]") || strings.Contains(os.Getenv("GODEBUG"), "disablethp=1") {
		return func() {}
	}
	ctx, cancel := context.WithCancel(context.Background())
	pause := func(d time.Duration) (goOn bool) {
		select {
		case <-ctx.Done():
			return false
		case <-time.After(d):
			return true
		}
	}
	var running sync.WaitGroup
	running.Go(func() {
		heap := []metrics.Sample{{Name: "/gc/heap/goal:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
		for pause(time.Second) {
			if metrics.Read(heap); !worthHugePages(heap[0].Value.Uint64(), heap[1].Value.Uint64()) {
				continue
			}
			// One at a time, since the copy holds up the rooms.
			for at, end := heapRange(); at < end && pause(20*time.Millisecond); at += hugePage {
				// Before Linux 6.1, or with no huge page free, this fails and nothing is lost.
				_, _, _ = unix.RawSyscall(unix.SYS_MADVISE, at, min(hugePage, end-at), unix.MADV_COLLAPSE)
			}
		}
	})
	return func() {
		cancel()
		running.Wait()
	}
}

// worthHugePages reports whether the heap is large, and near its peak. Huge pages
// take back what Go has released, so a server that has emptied goes without.
func worthHugePages(size, released uint64) bool { return size >= 12<<20 && released <= size/2 }

// heapRange returns the addresses that the heap is mapped at, or an empty range.
func heapRange() (start, end uintptr) {
	maps, _ := os.ReadFile("/proc/self/maps")
	at := uintptr(unsafe.Pointer(unsafe.SliceData(maps))) // which is in the heap
	for line := range strings.Lines(string(maps)) {
		if _, err := fmt.Sscanf(line, "%x-%x", &start, &end); err == nil && start <= at && at < end {
			return start, end
		}
	}
	return 0, 0
}
