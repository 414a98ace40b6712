package command

import (
	"fmt"
	"os"
	"runtime/metrics"
	"strings"
	"sync"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// useHugePages keeps a busy server's heap in pages of 2 MiB. Each packet wakes a
// connection that has gone cold, and with small pages a tenth of the server's time
// goes to looking up their addresses. Most systems give huge pages only on request,
// and Go makes none.
func useHugePages() (stop func()) {
	setting, _ := os.ReadFile("/sys/kernel/mm/transparent_hugepage/enabled")
	if !strings.Contains(string(setting), "[madvise]") || strings.Contains(os.Getenv("GODEBUG"), "disablethp=1") {
		return func() {}
	}
	done := make(chan struct{})
	var running sync.WaitGroup
	running.Go(func() {
		heap := []metrics.Sample{{Name: "/gc/heap/goal:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
		for beat := time.Tick(time.Second); ; {
			select {
			case <-done:
				return
			case <-beat:
			}
			if metrics.Read(heap); worthHugePages(heap[0].Value.Uint64(), heap[1].Value.Uint64()) {
				start, end := heapRange()
				// Before Linux 6.1, or with no huge page free, this fails and nothing is lost.
				_, _, _ = unix.Syscall(unix.SYS_MADVISE, start, end-start, unix.MADV_COLLAPSE)
			}
		}
	})
	return func() {
		close(done)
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
