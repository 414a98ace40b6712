package command

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/server/cli/internal/trace"
)

// patternFlags are the flags of trace for a BulletML file.
type patternFlags struct {
	Rank  float64  `default:"0.5" placeholder:"R" help:"The difficulty $$rank, 0 to 1. 0.5 by default."`
	Rand  *float64 `placeholder:"R" help:"Fix $$rand at this, 0 to 1. By default it is drawn at each use."`
	Every int      `default:"5" help:"Ticks between two sets of rows in the CSV."`
	Whole bool     `help:"Play until all top actions have ended, and not only the first."`
}

// tracePattern is trace for a BulletML file.
func (c *traceCommand) tracePattern(e *env) error {
	const maxTicks = 10 * 60 * 60
	flags, ticks := &c.Pattern, c.ticks(300)
	err := cmp.Or(within("--rank", flags.Rank, 0, 1), within("--rand", orZero(flags.Rand), 0, 1),
		within("--ticks", ticks, 1, maxTicks), within("--every", flags.Every, 1, maxTicks), c.checkSpeed())
	if err != nil {
		return err
	}
	asCSV := orZero(c.Format) == "csv"
	p := trace.Pattern{File: c.Subject, Rank: inUnits(flags.Rank, fixed.One), Whole: flags.Whole, NoEdges: asCSV}
	if flags.Rand != nil {
		p.Rand = new(inUnits(*flags.Rand, fixed.One))
	}
	o, err := p.Options()
	if err != nil {
		return err
	}
	o.Seed, o.Speed, o.Ticks = c.Seed, c.Speed, ticks
	var traced *trace.Trace
	if asCSV {
		traced, err = trace.WriteBullets(e.ctx, e.stdout, o, flags.Every)
	} else if traced, err = trace.Run(e.ctx, o); err == nil {
		err = traced.WriteSVG(e.stdout)
	}
	if err == nil && traced.MostMissiles() >= trace.MaxBullets*9/10 {
		fmt.Fprintf(e.stderr, "The bullets multiply: shots beyond the limit of about %d bullets were not fired.\n", trace.MaxBullets)
	}
	return err
}

// addDummy adds to the program an enemy that plays a BulletML file, and returns its kind.
func (e *env) addDummy(file string) (kind string, err error) {
	e.plugins = slices.Concat(e.plugins, []ecs.Plugin{trace.Dummy(file)})
	e.rules, err = programRules(e.plugins)
	if err != nil {
		return "", trace.Cause(err)
	}
	return trace.DummyName, nil
}
