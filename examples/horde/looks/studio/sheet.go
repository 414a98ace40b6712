package main

import (
	"fmt"
	"math"
	"strings"

	"github.com/sortie-engine/sortie/examples/campaign/looks/studio/paint"
)

// A tag is one animation of a sheet.
type tag struct {
	name string
	// side is the width and height that it is drawn in, whatever the size of a cell.
	side         float64
	frames, time int // of each, in ms
	draw         func(f frame)
}

// A frame is one cell of a sheet.
type frame struct {
	*paint.Canvas
	t float64 // how far the animation is, from 0 to 1
}

// swing goes from -1 to 1 and back in each run of the animation, some share of a run late.
func (f frame) swing(late float64) float64 { return math.Sin(2 * math.Pi * (f.t - late)) }

// sheet writes NAME.png, and NAME.json as Aseprite would.
func sheet(name string, cell int, tags ...tag) {
	const columns = 6
	var cells []*paint.Canvas
	var frames, frameTags []string
	for _, t := range tags {
		frameTags = append(frameTags, fmt.Sprintf(`{"name": %q, "from": %d, "to": %d, "direction": "forward"}`, t.name, len(cells), len(cells)+t.frames-1))
		for i := range t.frames {
			n, c := len(cells), paint.New(t.side, t.side, float64(cell)/t.side)
			t.draw(frame{c, float64(i) / float64(t.frames)})
			cells = append(cells, c)
			frames = append(frames, fmt.Sprintf(`{"filename": "%s %d.aseprite", "frame": {"x": %d, "y": %d, "w": %d, "h": %[5]d}, "duration": %d}`,
				name, n, n%columns*cell, n/columns*cell, cell, t.time))
		}
	}
	writePicture(name+".png", cells, columns)
	write(name+".json", fmt.Appendf(nil, sheetText, strings.Join(frames, ",\n  "),
		name+".png", columns*cell, (len(cells)+columns-1)/columns*cell, strings.Join(frameTags, ",\n   ")))
}

const sheetText = `{
 "frames": [
  %s
 ],
 "meta": {
  "image": %q,
  "size": {"w": %d, "h": %d},
  "frameTags": [
   %s
  ]
 }
}
`
