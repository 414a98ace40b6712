package command

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/cli/internal/trace"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems/weapon"
)

const (
	maxTraceTicks   = 60 * 60 * 60 // an hour
	maxTraceSeconds = 3600
	maxTracePixels  = 100_000
)

type traceCommand struct {
	Subject    string   `arg:"" optional:"" help:"A kind to fly, such as zigzag; a weapon to fire; or a BulletML file, such as flower.xml."`
	Stage      int      `placeholder:"N" help:"Play this stage or wave, in place of a kind."`
	Level      int      `default:"1" help:"Level of the weapon."`
	HealthLeft float64  `default:"100" placeholder:"PERCENT" help:"Health that it starts with, so that the picture shows a later phase."`
	Format     *string  `enum:"csv,svg" help:"csv for numbers, or svg for a picture. By default csv, and svg for a file."`
	X          *float64 `placeholder:"PX" help:"Where its left edge is born. By default, as in a wave: just ahead of the field, half-way across."`
	Y          *float64 `placeholder:"PX" help:"Where its top edge is born, with the same default."`
	Phase      float64  `placeholder:"RADIANS" help:"Its phase, which a match draws at random. 0 by default."`
	FirstShot  *float64 `placeholder:"SECONDS" help:"Time until its first volley. Drawn as in a match by default."`
	Kill       *float64 `placeholder:"SECONDS" help:"Kill it at this age, so that the picture shows what it leaves behind. In a stage, kill every enemy at this age."`
	Player     string   `placeholder:"X,Y" help:"Where the ship holds still. By default, near the back and to one side."`
	Choose     []string `placeholder:"OPTION=VALUE" help:"Set one of the game's options, such as its difficulty."`
	Speed      int      `default:"100" help:"Game speed in percent, 50 to 200."`
	Ticks      *int     `placeholder:"N" help:"Stop after this many ticks: 7200 by default, up to 216000. For a file, 300, up to 36000."`
	Seed       uint64   `default:"1" help:"Seed of its random numbers."`
	Tuning     string   `placeholder:"FILE" help:"TOML over the default numbers."`

	Pattern patternFlags `group:"For a BulletML file" embed:""`
}

func (*traceCommand) Help() string {
	return `It flies past one ship, with no waves and no collisions. The CSV has the columns tick,x,y,shots: its top-left corner in pixels, and the missiles fired so far by it and by what it spawned. Tick 0 is as placed. The picture shows it once a second, with the line of each missile and each beam.

For a stage, or a second of fire from a weapon, the CSV has the columns tick,kind,x,y: a row for each thing that is born.

For a BulletML file, the CSV has the columns tick,x,y: a row for every bullet, on a field with no edges. That is in the pattern's own frame: its pixels, y downwards, the emitter at (0, 0) and the target at (37, 300). To play against the file, use serve --pattern.

Examples:

  sortie trace zigzag --format svg > zigzag.svg
  sortie trace --stage 2 --kill 10 --format svg > stage.svg
  sortie trace flower.xml > flower.svg`
}

func (c *traceCommand) Run(e *env) error {
	if c.Stage == 0 && strings.ContainsAny(c.Subject, `./\`) { // which no name of a kind has
		return c.tracePattern(e)
	}
	rules, err := e.tuned(c.Tuning)
	if err != nil {
		return err
	}
	options, err := c.options(rules, e.plugins)
	if err != nil {
		return err
	}
	traced, err := trace.Run(e.ctx, options)
	if err != nil {
		return err
	}
	if traced.Cut {
		fmt.Fprintf(e.stderr, "The trace of %s was cut short after %d ticks; --ticks sets that limit.\n", options.Subject(), options.Ticks)
	}
	if orZero(c.Format) == "svg" {
		return traced.WriteSVG(e.stdout)
	}
	return traced.WriteCSV(e.stdout)
}

func (c *traceCommand) options(rules *game.Rules, plugins []ecs.Plugin) (o trace.Options, err error) {
	gun, err := c.subject(rules, plugins)
	if err != nil {
		return o, err
	}
	catalogue := rules.Catalogue()
	o = trace.Options{
		Rules: rules, Kind: c.Subject, Seed: c.Seed, Speed: c.Speed, Ticks: c.ticks(7200), Phase: inUnits(c.Phase, fixed.Radian),
		Stage: c.Stage, Weapon: gun, Level: c.Level, Health: inUnits(c.HealthLeft, fixed.Percent),
		Choices: strings.Join(c.Choose, ","), FirstShot: seconds(c.FirstShot), Kill: seconds(c.Kill),
	}
	if c.X != nil {
		o.X = new(inUnits(*c.X, fixed.Pixel))
	}
	if c.Y != nil {
		o.Y = new(inUnits(*c.Y, fixed.Pixel))
	}
	o.Ship, err = c.ship(&catalogue)
	return o, cmp.Or(err,
		within("--x", orZero(c.X), -maxTracePixels, maxTracePixels),
		within("--y", orZero(c.Y), -maxTracePixels, maxTracePixels),
		within("--phase", c.Phase, -600, 600),
		within("--first-shot", orZero(c.FirstShot), 0, maxTraceSeconds),
		within("--kill", orZero(c.Kill), 0, maxTraceSeconds),
		within("--health-left", c.HealthLeft, 0.01, 100),
		c.checkSpeed(),
		within("--ticks", o.Ticks, 1, maxTraceTicks))
}

func (c *traceCommand) checkSpeed() error {
	return within("--speed", c.Speed, game.MinSpeed, game.MaxSpeed)
}

func (c *traceCommand) ticks(usual int) int { return *cmp.Or(c.Ticks, &usual) }

// subject checks what is to be traced, and returns it if it is a weapon.
func (c *traceCommand) subject(r *game.Rules, plugins []ecs.Plugin) (*weapon.Kind, error) {
	if c.Stage != 0 && c.Subject != "" {
		return nil, usagef("trace takes a kind or --stage, and not both")
	}
	var others string
	for _, gun := range rules.Among[*weapon.Kind](plugins) {
		if gun.Name == c.Subject {
			return gun, within("--level", c.Level, 1, len(gun.Levels))
		}
		others += ", " + gun.Name
	}
	o := game.Options{Wave: c.Stage, Choices: strings.Join(c.Choose, ",")}
	if c.Stage == 0 {
		o.Spawn = cmp.Or(c.Subject, " ")
	} else {
		others = ""
	}
	if _, err := game.New(r, o); err != nil {
		return nil, usagef("%v%s", err, others)
	}
	return nil, nil
}

// ship returns the ship's corner, which may be anywhere from the origin to room.
func (c *traceCommand) ship(catalogue *wire.Catalogue) (fixed.Vec, error) {
	size := catalogue.Kinds[slices.IndexFunc(catalogue.Kinds, func(k wire.Kind) bool { return k.Role == wire.RoleShip })].Size
	if c.Player == "" {
		axes, view := rules.Axes{Forward: catalogue.Forward}, catalogue.ViewAt(nil)
		room := axes.TurnSize(view.Size().Sub(size))
		return axes.Place(view, fixed.Vec{X: room.X / 8, Y: room.Y * 4 / 5}, size), nil
	}
	room := catalogue.Field.Sub(size)
	left, right, _ := strings.Cut(c.Player, ",")
	x, xErr := strconv.ParseFloat(strings.TrimSpace(left), 64)
	y, yErr := strconv.ParseFloat(strings.TrimSpace(right), 64)
	if xErr != nil || yErr != nil {
		return fixed.Vec{}, usagef("--player is %q, and must be two numbers, such as 200,540", c.Player)
	}
	return fixed.Vec{X: inUnits(x, fixed.Pixel), Y: inUnits(y, fixed.Pixel)},
		cmp.Or(within("the x of --player", x, 0, room.X.Pixels()), within("the y of --player", y, 0, room.Y.Pixels()))
}
