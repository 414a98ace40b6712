package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/server/cli/internal/sim"
	"github.com/sortie-engine/sortie/server/cli/internal/viewer"
	"github.com/sortie-engine/sortie/server/replay"
)

type replayCommand struct {
	Info   replayInfoCommand   `cmd:"" help:"Describe a replay, and say how this program differs from the one that made it."`
	Verify replayVerifyCommand `cmd:"" help:"Run a replay again, and name the first second that differs."`
	Watch  replayWatchCommand  `cmd:"" help:"Show a replay in the browser, with pause, speed and seeking."`
}

func (*replayCommand) Help() string {
	return `"sortie serve --record" and "sortie sim --record FILE" write replays.

Example:

  sortie sim --record match.replay && sortie replay verify match.replay`
}

// replayArgs are what the three commands share.
type replayArgs struct {
	File string `arg:"" help:"The replay."`
	JSON bool   `help:"Print one JSON object."`
}

// replayKeys are in the JSON of all three.
type replayKeys struct {
	Ticks       int      `json:"ticks"`
	Hash        sim.Hash `json:"hash"`
	EndsEarly   bool     `json:"ends_early"`
	Differences []string `json:"differences"`
}

type replayPlayer struct {
	ID    int    `json:"id"`
	Name  string `json:"name"`
	Score *int   `json:"score,omitempty"`
}

func (p replayPlayer) String() string {
	return strings.TrimSpace(fmt.Sprintf("%d %s", p.ID, p.Name))
}

func (a *replayArgs) open(e *env) (*replay.Replay, replayKeys, error) {
	r, err := replay.Open(a.File)
	if err != nil {
		return nil, replayKeys{}, err
	}
	info := r.Info()
	return r, replayKeys{info.Ticks, sim.Hash(info.Hash), info.EndsEarly, append([]string{}, r.Differences(e.plugins...)...)}, nil
}

// warn says what may keep a run from being the whole recorded match.
func (k replayKeys) warn(e *env) {
	for _, difference := range k.Differences {
		fmt.Fprintf(e.stderr, "Note: %s.\n", difference)
	}
	if k.EndsEarly {
		fmt.Fprintf(e.stderr, "Note: it ends early, after %s: its recording was cut off, or is still going on.\n", tickTime(k.Ticks))
	}
}

func tickTime(ticks int) string {
	return (time.Duration(ticks) * time.Second / proto.TickRate).Round(100 * time.Millisecond).String()
}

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
	r, keys, err := c.open(e)
	if err != nil {
		return err
	}
	keys.warn(e)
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

type replayWatchCommand struct {
	replayArgs
	Listen string `default:"127.0.0.1:0" help:"HOST:PORT to serve on; port 0 is any free one. Whoever reaches it can watch, up to 16 at once."`
}

func (*replayWatchCommand) Help() string {
	return `It prints an address to open, and serves until Ctrl-C. Each tab has its own place in the match.

Example:

  sortie replay watch match.replay`
}

func (c *replayWatchCommand) Run(e *env) error {
	r, keys, err := c.open(e)
	if err != nil {
		return err
	}
	keys.warn(e)
	v, err := viewer.Start(viewer.Options{Replay: r, Plugins: e.plugins, Listen: c.Listen})
	if err != nil {
		return err
	}
	defer v.Close()
	page := "https://" + v.Addr()
	if at, _ := netip.ParseAddrPort(v.Addr()); at.Addr().IsUnspecified() {
		page = fmt.Sprint("http://127.0.0.1:", at.Port())
	} else if at.Addr().IsLoopback() {
		page = "http://" + v.Addr()
	}
	page += "/?watch"
	if c.JSON {
		err = e.printJSON(struct {
			replayKeys
			Address string `json:"address"`
			URL     string `json:"url"`
		}{keys, v.Addr(), page})
	} else {
		_, err = fmt.Fprintf(e.stdout, "Showing %s of play until Ctrl-C.\n\n  Watch:  %s\n\n", tickTime(keys.Ticks), page)
	}
	if err == nil {
		<-e.ctx.Done()
	}
	return err
}
