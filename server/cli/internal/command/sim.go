package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/server/cli/internal/sim"
	"github.com/sortie-engine/sortie/server/game"
)

const (
	maxMatches = 1_000_000
	maxTicks   = 24 * 60 * 60 * 60 // a day

	// How long a match may last by default, in a game with no end and in one with a last stage.
	endlessTicks  = 3 * 60 * 60
	campaignTicks = 20 * 60 * 60
)

type simCommand struct {
	Seed    uint64 `default:"1" help:"Seed of the first match. Each further match has the next."`
	Ticks   *int   `placeholder:"N" help:"End a match that is not over after this many ticks, 60 to a second, up to 5184000. By default that is three minutes, or twenty for a campaign."`
	Players int    `default:"4" help:"Bots in a match, up to its seats."`
	Matches int    `default:"1" help:"Matches to play, on all cores, up to 1000000."`
	Speed   int    `default:"100" help:"Game speed in percent, 50 to 200."`
	Tuning  string `placeholder:"FILE" help:"TOML over the default numbers."`
	Record  string `placeholder:"FILE" help:"Write the match to this file as a replay."`
	JSON    bool   `help:"Print the report as one JSON object."`

	Start startFlags `group:"Trying things" embed:""`
}

func (*simCommand) Help() string {
	return `The bots aim, dodge, take pick-ups, use the buttons and make mistakes. They react four times a second, and twelve among bullets. The same flags give the same report on every machine, with any number of cores. Over several matches each count is a sum.

Example:

  sortie sim --matches 1000 --players 2 --tuning harder.toml`
}

func (c *simCommand) Run(e *env) error {
	options, err := c.options(e)
	if err != nil {
		return err
	}
	start, bar := time.Now(), e.progress(c.Matches, "matches")
	var report *sim.Report
	if c.Record != "" {
		report, err = c.record(e, options)
	} else {
		report, err = sim.Batch(e.ctx, options, c.Matches, runtime.GOMAXPROCS(0), func() { _ = bar.Add(1) })
	}
	_ = bar.Finish()
	switch {
	case errors.Is(err, context.Canceled):
		return errors.New("interrupted")
	case err != nil:
		return err
	case c.JSON:
		return e.printJSON(report)
	}
	took := time.Since(start)
	fmt.Fprintf(e.stderr, "Played %v of game in %v.\n\n",
		time.Duration(report.Ticks/60)*time.Second, took.Round(time.Millisecond))
	return report.WriteTable(e.stdout)
}

func (c *simCommand) options(e *env) (o sim.Options, err error) {
	o = sim.Options{
		Players: c.Players, Speed: c.Speed,
		Game: c.Start.options(c.Seed),
	}
	if o.Rules, err = e.tuned(c.Tuning); err != nil {
		return o, err
	}
	w, err := game.New(o.Rules, o.Game)
	if err != nil {
		return o, usageError{err}
	}
	switch {
	case c.Ticks != nil:
		o.Ticks = *c.Ticks
	case rules.Of(w.Engine()).Waves.Last() > 0 && o.Game.Spawn == "":
		o.Ticks = campaignTicks
	default:
		o.Ticks = endlessTicks
	}
	if seats := o.Rules.Catalogue().Seats; c.Players < 1 || c.Players > seats {
		return o, usagef("--players is %d, and must be 1 to %d; a tuning file can raise game.seats", c.Players, seats)
	}
	return o, cmp.Or(
		within("--ticks", o.Ticks, 1, maxTicks),
		within("--matches", c.Matches, 1, maxMatches),
		within("--speed", c.Speed, game.MinSpeed, game.MaxSpeed))
}
