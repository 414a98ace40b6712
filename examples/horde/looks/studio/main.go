// Studio draws and synthesises the assets of Horde. Run it in the folder above.
package main

import (
	"log"
	"os"
	"slices"

	"github.com/sortie-engine/sortie/examples/campaign/looks/studio/paint"
)

// Short names for the shapes, which every line uses.
var (
	disc, oval, box, rod = paint.Disc, paint.Oval, paint.Box, paint.Rod
	polygon, hull        = paint.Polygon, paint.Hull
	rgb, ramp, chance    = paint.RGB, paint.Ramp, paint.Chance
)

// The materials.
var (
	soot   = rgb(0x14161f)
	steel  = rgb(0x767f96)
	chrome = rgb(0xc3cbdc)
	ice    = rgb(0x4fc3ff)
	amber  = rgb(0xffc24a)
	venom  = rgb(0x9dff3c)
)

func main() {
	drawBugs()
	drawShips()
	drawDeck()
	playSounds()
}

func write(name string, content []byte) {
	if err := os.WriteFile("assets/"+name, content, 0o644); err != nil {
		log.Fatal(err)
	}
}

// writePicture lays canvases out in rows of so many.
func writePicture(name string, cells []*paint.Canvas, columns int) {
	write(name, paint.PNG(paint.Sheet(slices.Collect(slices.Chunk(cells, columns)))))
}
