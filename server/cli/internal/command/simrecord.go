package command

import (
	"errors"
	"fmt"
	"os"

	"github.com/sortie-engine/sortie/server/cli/internal/sim"
	"github.com/sortie-engine/sortie/server/internal/record/replayfile"
)

// record plays one match and writes its replay, also if a system panics.
func (c *simCommand) record(e *env, o sim.Options) (*sim.Report, error) {
	if c.Matches != 1 {
		return nil, usagef("--record takes one match: choose it with --seed, and leave out --matches")
	}
	m, err := sim.NewMatch(o)
	if err != nil {
		return nil, err
	}
	recorder := replayfile.NewRecorder(m.World, 0)
	var framer replayfile.Framer
	file := framer.Start(nil, recorder.Header())
	flush := func() {
		var records []byte
		records, _, err = recorder.Take()
		file = framer.Block(file, records)
	}
	report, failure := m.Play(e.ctx, func() {
		recorder.BeginTick()
		recorder.EndTick()
		if m.World.Tick()%replayfile.HashEvery == 0 {
			flush() // a block a second, so that a file that is cut short still plays
		}
	})
	switch system := m.World.Running(); {
	case failure == nil:
		recorder.End()
	case errors.Is(failure, e.ctx.Err()):
		return nil, failure
	case system != "":
		recorder.BeginTick()
		recorder.Crash(system)
	default:
		recorder.Crash("")
	}
	flush()
	if err == nil {
		err = os.WriteFile(c.Record, file, 0o666)
	}
	if err != nil {
		return nil, errors.Join(failure, fmt.Errorf("cannot write the replay: %w", err))
	}
	return report, failure
}
