package replay

import (
	"fmt"

	"github.com/sortie-engine/sortie/internal/net/proto"
)

// A MismatchError says that a match does not run as it was recorded.
type MismatchError struct {
	// Second counts from 1. The state was right at the end of the one before.
	Second int
	// Tick is the one at which the difference was seen, counted from the match's start.
	Tick int

	detail string
}

func mismatch(tick int, detail string) error {
	return &MismatchError{Second: max((tick+proto.TickRate-1)/proto.TickRate, 1), Tick: tick, detail: detail}
}

func (e *MismatchError) Error() string {
	return fmt.Sprintf("the match differs in second %d: at tick %d %s", e.Second, e.Tick, e.detail)
}

// A CrashError says that a system panicked, or did not return.
type CrashError struct {
	// Tick counts from the match's start.
	Tick int
	// System is empty if none was running, as in a hook on a ship's spawn.
	System string
	// Panic is the value panicked with and Stack is where. A hang has neither.
	Panic any
	Stack string

	_ struct{}
}

func (e *CrashError) Error() string {
	who := "the game"
	if e.System != "" {
		who = "system " + e.System
	}
	if e.Panic == nil {
		return fmt.Sprintf("%s does not return at tick %d", who, e.Tick)
	}
	return fmt.Sprintf("%s panicked at tick %d: %v", who, e.Tick, e.Panic)
}
