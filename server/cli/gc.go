package cli

import (
	"os"
	"runtime/debug"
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
