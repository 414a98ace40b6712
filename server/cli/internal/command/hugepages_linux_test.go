package command

import (
	"testing"
	"unsafe"
)

var onHeap []byte

func TestHugePagesAreAskedForTheHeapOfABusyServer(t *testing.T) {
	onHeap = make([]byte, 1<<20)
	start, end := heapRange()
	if at := uintptr(unsafe.Pointer(&onHeap[0])); at < start || at >= end {
		t.Errorf("the heap is said to be from %x to %x, and has something at %x", start, end, at)
	}
	const mib = 1 << 20
	if idle, busy, emptied := worthHugePages(4*mib, 0), worthHugePages(80*mib, 4*mib), worthHugePages(20*mib, 60*mib); idle || !busy || emptied {
		t.Errorf("an idle server asks: %v; a busy one: %v; one that has emptied: %v", idle, busy, emptied)
	}
}
