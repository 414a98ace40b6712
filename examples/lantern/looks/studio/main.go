// Studio draws and synthesises Lantern's assets, with the campaign's paints and
// synthesiser. Run it in the folder above, with the start of some files' names to make only those.
package main

import (
	"log"
	"math"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/sortie-engine/sortie/examples/campaign/looks/studio/paint"
	"github.com/sortie-engine/sortie/systems/art"
)

func main() {
	drawCreatures()
	drawShots()
	drawRiver()
	playSounds()
	playMusic()
}

// Short names for the shapes, which every line uses.
var (
	disc, oval, box, rod = paint.Disc, paint.Oval, paint.Box, paint.Rod
	polygon, hull        = paint.Polygon, paint.Hull
	rgb, ramp, chance    = paint.RGB, paint.Ramp, paint.Chance
)

var (
	night = rgb(0x0a0714)
	paper = rgb(0xfff6e6)
	gold  = rgb(0xffc65c)
)

// write saves what content returns as a file, if that is wanted.
func write(file string, content func() []byte) {
	wanted := func(prefix string) bool { return strings.HasPrefix(path.Base(file), prefix) }
	if len(os.Args) > 1 && !slices.ContainsFunc(os.Args[1:], wanted) {
		return
	}
	if err := os.WriteFile(file, content(), 0o644); err != nil {
		log.Fatal(err)
	}
}

// A frame is one cell of a sheet.
type frame struct {
	*paint.Canvas
	t      float64      // how far the animation is, from 0 to 1
	colour paint.Colour // of the row's look
}

// beat swings from 0 to 1 and back in each run of the animation.
func (f frame) beat() float64 { return 0.5 - 0.5*math.Cos(2*math.Pi*f.t) }

// sprite draws the sheet of some looks, with scale pixels for each of the field.
func sprite(looks []art.Look, scale float64, draw func(f frame)) {
	write(looks[0].Image, func() []byte {
		rows := make([][]*paint.Canvas, len(looks))
		for row, look := range looks {
			for i := range look.Frames {
				c := paint.New(look.Size.X.Pixels(), look.Size.Y.Pixels(), scale)
				draw(frame{c, float64(i) / float64(look.Frames), rgb(look.Color)})
				rows[row] = append(rows[row], c)
			}
		}
		return paint.PNG(paint.Sheet(rows))
	})
}

// wash paints a shape in a colour that goes by the place, and by the depth within it.
func wash(c *paint.Canvas, s paint.Shape, colour func(x, y, depth float64) paint.Colour) {
	c.Near(s, 2, func(x, y, d float64, under paint.Colour) paint.Colour {
		return colour(x, y, -d).Fade(c.Cover(d)).Over(under)
	})
}

// twice is a shape that lies to the right, and its mirror image, both narrowed to a share of their width.
func twice(s paint.Shape, share float64) paint.Shape {
	return func(x, y float64) float64 { return s(math.Abs(x)/share, y) * share }
}

// spikes is a star with n points.
func spikes(n int, outer, inner float64) paint.Shape {
	var p []float64
	for i := range 2 * n {
		sin, cos := math.Sincos(math.Pi * float64(i) / float64(n))
		r := []float64{outer, inner}[i%2]
		p = append(p, r*sin, -r*cos)
	}
	return polygon(p...)
}
