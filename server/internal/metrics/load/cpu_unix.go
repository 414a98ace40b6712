//go:build unix

package load

import (
	"syscall"
	"time"
)

// ProcessCPU returns the time that this process has run, with the kernel's share.
func ProcessCPU() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // fails only on a wrong argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
