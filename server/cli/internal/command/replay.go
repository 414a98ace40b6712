package command

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/server/cli/internal/sim"
	"github.com/sortie-engine/sortie/server/cli/internal/trace"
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
	File    string `arg:"" help:"The replay."`
	Pattern string `placeholder:"FILE" help:"The BulletML file, if serve --pattern recorded the match."`
	JSON    bool   `help:"Print one JSON object."`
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
	if a.Pattern != "" {
		if _, err := e.addDummy(a.Pattern); err != nil {
			return nil, replayKeys{}, err
		}
	}
	info := r.Info()
	return r, replayKeys{info.Ticks, sim.Hash(info.Hash), info.EndsEarly, append([]string{}, r.Differences(e.plugins...)...)}, nil
}

// openToRun is open for a command that runs the match.
func (a *replayArgs) openToRun(e *env) (*replay.Replay, replayKeys, error) {
	r, keys, err := a.open(e)
	if err != nil {
		return nil, keys, err
	}
	isDummy := func(p replay.Plugin) bool { return p.Name == trace.DummyName }
	if a.Pattern == "" && slices.ContainsFunc(r.Info().Plugins, isDummy) {
		return nil, keys, usagef("%s was recorded with serve --pattern, and does not hold the BulletML file: name that with --pattern FILE", a.File)
	}
	keys.warn(e)
	return r, keys, nil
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
