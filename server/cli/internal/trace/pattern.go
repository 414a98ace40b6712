package trace

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems/script"
)

// MaxBullets is the most that a pattern keeps alive. Shots beyond it are not fired.
const MaxBullets = 100_000

// A Pattern is a BulletML file, and how to play it.
type Pattern struct {
	File string
	Rank fixed.Ratio
	// Rand fixes $rand, unless it is nil.
	Rand  *fixed.Ratio
	Whole bool
	// NoEdges plays it on a field so large that no bullet leaves.
	NoEdges bool
}

// zoom is the size of a pattern's pixel.
const zoom = 3

// target is the ship as seen from the emitter: (37, 300) in the pattern's own frame.
var target = fixed.Pixels(-zoom*300, zoom*37)

// Options returns those of a trace whose subject is the dummy, playing the pattern once.
func (p Pattern) Options() (Options, error) {
	options := []script.Option{script.Rank(p.Rank), script.Zoom(zoom * fixed.One)}
	if p.Rand != nil {
		options = append(options, script.Rand(*p.Rand))
	}
	if p.Whole {
		options = append(options, script.Whole)
	}
	shot, tuning := dummyBullet(), fmt.Sprintf("[game]\nentity_limit = %d\n", MaxBullets)
	if p.NoEdges {
		shot.Lifetime, tuning = 86_400*fixed.Second, tuning+"field = [500000, 500000]\n"
	}
	emitter := dummy(play(p.File, shot, options...))
	rules, err := game.NewRules(&game.Design{Name: "pattern", Plugins: []ecs.Plugin{emitter}, Tuning: tuning})
	if err != nil {
		return Options{}, Cause(err)
	}
	catalogue := rules.Catalogue()
	center := station(fixed.Right, fixed.Rect{Max: catalogue.Field})
	corner := center.Sub(emitter.Size.Half())
	ship := catalogue.Kinds[slices.IndexFunc(catalogue.Kinds, func(k wire.Kind) bool { return k.Role == wire.RoleShip })]
	return Options{
		Rules: rules, Kind: DummyName, File: p.File, X: &corner.X, Y: &corner.Y, Ship: center.Add(target).Sub(ship.Size.Half()),
	}, nil
}

// WriteBullets flies a pattern, and prints tick,x,y for each bullet once in so
// many ticks. That is in the pattern's own frame: its pixels, with the emitter at
// the origin and y growing towards the ship. The rows can be too many to keep.
func WriteBullets(ctx context.Context, to io.Writer, o Options, every int) (*Trace, error) {
	w, catalogue := bufio.NewWriter(to), o.Rules.Catalogue()
	fmt.Fprintln(w, "tick,x,y")
	o.each = func(tick int, seen []wire.Entity) (err error) {
		if tick%every != 0 {
			return nil
		}
		slices.SortFunc(seen, byID)
		for _, e := range seen {
			if k := &catalogue.Kinds[e.Kind]; k.Name == bulletName {
				at := e.Pos.Add(k.Size.Half()).Sub(station(fixed.Right, fixed.Rect{Max: catalogue.Field}))
				_, err = fmt.Fprintf(w, "%d,%.3f,%.3f\n", tick, at.Y.Pixels()/zoom, (-at.X).Pixels()/zoom)
			}
		}
		return err
	}
	f, err := Run(ctx, o)
	if err != nil {
		return nil, err
	}
	return f, w.Flush()
}
