package command

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/server/cli/internal/pattern"
)

type patternCommand struct {
	File   string   `arg:"" help:"A BulletML file."`
	Format string   `enum:"svg,csv" default:"svg" help:"svg for a picture, or csv for numbers."`
	Rank   float64  `default:"0.5" placeholder:"R" help:"The difficulty $$rank, 0 to 1. 0.5 by default."`
	Rand   *float64 `placeholder:"R" help:"Fix $$rand at this, 0 to 1. By default it is drawn at each use."`
	Ticks  int      `default:"300" help:"How many ticks to run, up to 36000."`
	Every  int      `default:"5" help:"Ticks between two looks at the bullets."`
	Whole  bool     `help:"Play until all top actions have ended, and not only the first."`
	Seed   uint64   `default:"1" help:"Seed of its random numbers."`
}

func (*patternCommand) Help() string {
	return `It runs the code that a match runs, with no collisions and no edges. The CSV has the columns tick,x,y, with a row for every bullet, in the pattern's own frame: its pixels, y downwards, the emitter at (0, 0) and the target at (37, 300). The picture is turned as a match shows it. To play against the file, use serve --pattern.

Example:

  sortie pattern flower.xml > flower.svg`
}

func (c *patternCommand) Run(e *env) error {
	const maxTicks = 10 * 60 * 60
	err := cmp.Or(within("--rank", c.Rank, 0, 1), within("--rand", orZero(c.Rand), 0, 1),
		within("--ticks", c.Ticks, 1, maxTicks), within("--every", c.Every, 1, maxTicks))
	if err != nil {
		return err
	}
	o := pattern.Options{File: c.File, Rank: inUnits(c.Rank, fixed.One), Whole: c.Whole, Seed: c.Seed, Ticks: c.Ticks, Every: c.Every}
	if c.Rand != nil {
		o.Rand = new(inUnits(*c.Rand, fixed.One))
	}
	write := pattern.WriteSVG
	if c.Format == "csv" {
		write = pattern.WriteCSV
	}
	full, err := write(e.ctx, e.stdout, o)
	if full {
		fmt.Fprintf(e.stderr, "The bullets multiply: shots beyond the limit of about %d bullets were not fired.\n", pattern.MaxBullets)
	}
	return err
}

// addDummy adds to the program an enemy that plays a BulletML file, and returns its kind.
func (e *env) addDummy(file string) (kind string, err error) {
	e.plugins = slices.Concat(e.plugins, []ecs.Plugin{pattern.Dummy(file)})
	e.rules, err = programRules(e.plugins)
	if err != nil {
		return "", pattern.Cause(err)
	}
	return pattern.DummyName, nil
}
