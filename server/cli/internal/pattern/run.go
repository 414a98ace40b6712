package pattern

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/bullet"
	"github.com/sortie-engine/sortie/systems/enemy"
	"github.com/sortie-engine/sortie/systems/script"
)

// MaxBullets is the most that a run keeps alive. Shots beyond it are not fired.
const MaxBullets = 100_000

// Options describe a run.
type Options struct {
	File string
	Rank fixed.Ratio
	// Rand fixes $rand, unless it is nil.
	Rand         *fixed.Ratio
	Whole        bool
	Seed         uint64
	Ticks, Every int
}

// A Point is in the pattern's own frame: its pixels, with the emitter at the
// origin and y growing towards the target.
type Point struct{ X, Y float64 }

// Target is where the ship holds still.
var Target = Point{37, 300}

// A Bullet is one bullet in one tick.
type Bullet struct {
	ID uint32
	Point
}

const zoom = 3

// origin is in the middle of a field so large that nothing leaves it.
var origin = fixed.Pixels(250_000, 250_000)

func inPattern(v fixed.Vec) Point {
	v = v.Sub(origin)
	return Point{v.Y.Pixels() / zoom, (-v.X).Pixels() / zoom}
}

// Run flies the pattern in a real world, with no collisions, and gives see the
// bullets at every Every'th tick. It reports whether MaxBullets was reached.
func Run(ctx context.Context, o Options, see func(tick int, bullets []Bullet) error) (full bool, err error) {
	w, err := newWorld(o)
	if err != nil {
		return false, err
	}
	g := systems.Of(w.Engine())
	kind := g.Kind(bulletName)
	var bullets []Bullet
	for tick := 1; tick <= o.Ticks && ctx.Err() == nil; tick++ {
		w.StepStages(ecs.Missiles, ecs.Enemies, ecs.Waves)
		full = full || kind.Count() >= MaxBullets*9/10
		if tick%o.Every != 0 {
			continue
		}
		bullets = bullets[:0]
		for _, t := range kind.Tables() {
			for i, body := range g.Body.Column(t) {
				bullets = append(bullets, Bullet{t.Entities()[i].ID(), inPattern(body.Center())})
			}
		}
		if err := see(tick, bullets); err != nil {
			return full, err
		}
	}
	return full, ctx.Err()
}

func newWorld(o Options) (*game.World, error) {
	options := []script.Option{script.Rank(o.Rank), script.Zoom(zoom * fixed.One)}
	if o.Rand != nil {
		options = append(options, script.Rand(*o.Rand))
	}
	if o.Whole {
		options = append(options, script.Whole)
	}
	emitter := &enemy.Kind[struct{}]{
		Name: DummyName, Health: 1, Looks: []enemy.Look{{Shape: "ring"}},
		Script: play(o.File, &bullet.Kind{Name: bulletName, Lifetime: 86_400 * fixed.Second}, options...),
	}
	rules, err := game.NewRules(&game.Design{
		Name: "pattern", Plugins: []ecs.Plugin{emitter},
		Tuning: fmt.Sprintf("[game]\nfield = [500000, 500000]\nentity_limit = %d", MaxBullets),
	})
	if err != nil {
		return nil, Cause(err)
	}
	w, err := game.New(rules, game.Options{Seed: o.Seed})
	if err != nil {
		return nil, err
	}
	player, err := w.AddPlayer(1)
	if err != nil {
		return nil, err
	}
	g := systems.Of(w.Engine())
	ship, _ := g.Ship(player)
	ship.Pos = origin.Add(fixed.Pixels(-zoom*int(Target.Y), zoom*int(Target.X))).Sub(ship.Size.Half())
	kind := g.Kind(DummyName)
	kind.Spawn(origin.Sub(kind.Size().Half()))
	return w, nil
}

// Cause returns a mistake in the file without the name of the dummy's plugin,
// which the file's author does not know of.
func Cause(err error) error {
	if cause, ok := strings.CutPrefix(err.Error(), fmt.Sprintf("plugin %q: ", DummyName)); ok {
		return errors.New(cause)
	}
	return err
}
