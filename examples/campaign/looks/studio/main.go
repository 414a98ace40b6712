// Studio draws and synthesises the campaign's assets. Run it in the folder above,
// with the start of some files' names to make only those.
package main

import (
	"log"
	"math"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/examples/campaign/looks/studio/paint"
	"github.com/sortie-engine/sortie/systems/art"
)

func main() {
	drawShips()
	drawEnemies()
	drawBosses()
	drawShots()
	drawPickUps()
	drawOrbit()
	drawCaves()
	drawCore()
	playSounds()
	playMusic()
}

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
	t      float64 // how far the animation is, from 0 to 1
	row    int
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
				c := paint.New(float64(look.Size.X/fixed.Pixel), float64(look.Size.Y/fixed.Pixel), scale)
				draw(frame{c, float64(i) / float64(look.Frames), row, paint.RGB(look.Color)})
				rows[row] = append(rows[row], c)
			}
		}
		return paint.PNG(paint.Sheet(rows))
	})
}

// picture draws a file of one frame, which wraps from side to side.
func picture(file string, width, height, scale float64, draw func(c *paint.Canvas)) {
	write(file, func() []byte {
		c := paint.New(width, height, scale)
		c.Wraps = true
		draw(c)
		return paint.PNG(paint.Sheet([][]*paint.Canvas{{c}}))
	})
}
