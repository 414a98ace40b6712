package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"text/tabwriter"

	"github.com/sortie-engine/sortie/server/cli/internal/sim"
	"github.com/sortie-engine/sortie/server/replay"
)

type replayVerifyCommand struct{ replayArgs }

func (*replayVerifyCommand) Help() string {
	return `It fails if a state hash differs, or if a system panics or hangs; a panic's stack is printed.
It runs with the recorded tuning, and without plugins that were not recorded.

Example:

  sortie replay verify match.replay`
}

type verifyReport struct {
	replayKeys
	Verified bool           `json:"verified"`
	Wave     int            `json:"wave,omitempty"`
	Players  []replayPlayer `json:"players,omitempty"`
	Second   int            `json:"second,omitempty"`
	Error    string         `json:"error,omitempty"`
}

func (c *replayVerifyCommand) Run(e *env) error {
	r, keys, err := c.openToRun(e)
	if err != nil {
		return err
	}
	info, report := r.Info(), verifyReport{replayKeys: keys}
	result, err := r.Verify(e.ctx, e.plugins...)
	if errors.Is(err, context.Canceled) {
		return errors.New("interrupted")
	}
	if mismatch, ok := errors.AsType[*replay.MismatchError](err); ok {
		report.Second = mismatch.Second
	}
	if crash, ok := errors.AsType[*replay.CrashError](err); ok && crash.Stack != "" {
		fmt.Fprintln(e.stderr, crash.Stack)
	}
	if err != nil {
		report.Error = err.Error()
		if c.JSON {
			_ = e.printJSON(report) // the command fails anyway
		}
		return fmt.Errorf("%s: %w", c.File, err)
	}

	if info.Crashed {
		fmt.Fprintf(e.stderr, "Note: it was recorded up to a crash in %s, which does not happen now.\n", cmp.Or(info.CrashedIn, "the server"))
	}
	report.Verified, report.Hash, report.Wave = true, sim.Hash(result.Hash), result.Wave
	for _, p := range info.Players {
		report.Players = append(report.Players, replayPlayer{int(p.ID), p.Name, new(result.Scores[p.ID])})
	}
	if c.JSON {
		return e.printJSON(report)
	}
	w := tabwriter.NewWriter(e.stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "Verified\t%s, up to wave %d\nTicks\t%d\nHash\t%v\n", tickTime(report.Ticks), report.Wave, report.Ticks, report.Hash)
	for _, p := range report.Players {
		fmt.Fprintf(w, "Player %v\t%d points\n", p, *p.Score)
	}
	return w.Flush()
}
