package dev

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

// LapseFile is where, in its data folder, "serve --dev=twin" says why the game is
// not deterministic. What it prints is no use, since a game may print too.
const LapseFile = "lapse.txt"

// twinTimeout ends a check that has met an endless loop.
const twinTimeout = 2 * time.Minute

// checkDeterminism has a build play its game twice. That takes a process of its
// own, so that the developer's match shares no variable and no output with it.
func (s *session) checkDeterminism(ctx context.Context, program string, args []string) {
	ctx, cancel := context.WithTimeout(ctx, twinTimeout)
	defer cancel()
	file := filepath.Join(s.work, LapseFile)
	_ = os.Remove(file) // that of an earlier build
	command := exec.CommandContext(ctx, program, slices.Concat(args, []string{"--data", s.work, "--dev=twin"})...)
	command.Dir = s.Dir
	_ = command.Run() // a crash shows in the developer's own match
	if lapse, err := os.ReadFile(file); err == nil {
		warning := fmt.Sprintf("Replays and saves will not work, because %s.", lapse)
		fmt.Fprintln(s.Stderr, warning)
		s.running.warn(warning)
	}
}
