package terrain

import (
	"fmt"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/systems/script"
)

// The most rows and columns in a map.
const (
	maxRows    = 256
	maxColumns = 4096
)

// Scroll is a step that sends a map of blocks in from the right, and ends when
// its last column has come in. The rows begin at the top of the field. In them
// '#' is a block, and '.' or a space is none; a short row has none at its end.
// In a game with another Forward the map is turned: its first column still comes
// in first, and in a vertical game its rows begin at the left.
func (k *Wall) Scroll(speed fixed.Speed, rows ...string) script.Step {
	columns, err := check(speed, k.size().X, rows)
	if err != nil {
		return script.Call(func(script.Actor) {}, ecs.NewPlugin("terrain-map", 0, func(*ecs.World) { panic(err) }))
	}
	solid := func(x, y int) bool { return y < 0 || y >= len(rows) || x < len(rows[y]) && rows[y][x] == '#' }
	arrival := func(x int) fixed.Duration { return fixed.Duration(k.size().X * fixed.Length(x) / fixed.Length(speed)) }
	var steps []script.Step
	for x := range columns {
		var column []block
		for y := range rows {
			if solid(x, y) {
				column = append(column, block{k.size().Y * fixed.Length(y), k.look(solid(x, y-1), solid(x, y+1))})
			}
		}
		steps = append(steps, k.spawn(column, speed), script.Wait(arrival(x+1)-arrival(x)))
	}
	return script.Seq(steps...)
}

func check(speed fixed.Speed, width fixed.Length, rows []string) (columns int, err error) {
	if fastest := fixed.Speed(width / fixed.Length(fixed.Second/60)); speed < 10*fixed.PixelPerSecond || speed > fastest {
		return 0, fmt.Errorf("the speed of a Scroll must be 10 to %d px/s, as in 120 * fixed.PixelPerSecond", fastest/fixed.PixelPerSecond)
	}
	if columns, err = measure(rows); err != nil {
		return 0, fmt.Errorf("in a Scroll, %w", err)
	}
	if columns == 0 || columns > maxColumns || len(rows) > maxRows {
		return 0, fmt.Errorf("a Scroll has 1 to %d rows of 1 to %d columns", maxRows, maxColumns)
	}
	return columns, nil
}

type block struct {
	y    fixed.Length
	look uint8
}

func (k *Wall) look(above, below bool) uint8 {
	switch {
	case len(k.Looks) < 3:
	case !above:
		return 1
	case !below:
		return 2
	}
	return 0
}

func (k *Wall) spawn(column []block, speed fixed.Speed) script.Step {
	return script.Call(func(a script.Actor) {
		g, drifts := a.Game(), ecs.Register[drift](a.World())
		// It has flown for the rest of this tick, so that the columns join exactly.
		field := &rules.Of(a.World()).Field
		kind, x := g.Kind(k.Name), field.TurnSize(field.Size).X+k.size().X-speed.Over(a.Delta())
		for _, b := range column {
			if e, ok := kind.Spawn(field.Place(field.Area(), fixed.Vec{X: x, Y: b.y}, kind.Size())); ok {
				drifts.Get(e).Speed, g.Display.Get(e).Look = speed, b.look
				g.Body.Get(e).Step = field.Turn(fixed.Vec{X: -speed.Over(a.World().Delta())})
			}
		}
	}, k)
}
