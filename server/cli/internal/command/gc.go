package command

import (
	"os"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"time"
)

// collectAt sets how far, in percent, the heap grows between collections, unless
// GOGC does. It returns the function that undoes that.
func collectAt(percent int) (restore func()) {
	if os.Getenv("GOGC") != "" {
		return func() {}
	}
	before := debug.SetGCPercent(percent)
	return func() { debug.SetGCPercent(before) }
}

const (
	// servePercent is half of the usual headroom, which saves a fifth of the memory.
	servePercent = 50
	// rushHeadroom is added under overload. Each newcomer who is turned away
	// leaves a handshake's garbage, and each collection can cost everyone a snapshot.
	rushHeadroom = 96 << 20
)

// collectForServer keeps the heap's headroom suited to the load, unless GOGC sets it.
func collectForServer(overloaded func() bool) (stop func()) {
	if os.Getenv("GOGC") != "" {
		return func() {}
	}
	restore, done := collectAt(servePercent), make(chan struct{})
	var running sync.WaitGroup
	running.Go(func() {
		live, set := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}, servePercent
		for beat := time.Tick(500 * time.Millisecond); ; {
			select {
			case <-done:
				return
			case <-beat:
			}
			percent := servePercent
			if overloaded() {
				metrics.Read(live)
				percent += int(100 * rushHeadroom / max(live[0].Value.Uint64(), 4<<20))
			}
			if percent != set {
				set = percent
				debug.SetGCPercent(percent)
			}
		}
	})
	return func() {
		close(done)
		running.Wait()
		restore()
	}
}
