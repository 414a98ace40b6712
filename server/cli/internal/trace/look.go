package trace

import (
	"fmt"
	"strings"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
)

const circle = "M-1 0A1 1 0 0 1 1 0A1 1 0 0 1-1 0z"

// outlines are SVG paths within the square from -1 to 1.
var outlines = map[string]string{
	"box":      "M-1-1H1V1H-1z",
	"circle":   circle,
	"ring":     circle + "M-.6 0A.6.6 0 0 0 .6 0A.6.6 0 0 0-.6 0z",
	"diamond":  "M-1 0L0-1 1 0 0 1z",
	"triangle": "M-1 0L1-1V1z",
	"hexagon":  "M-1 0L-.5-1H.5L1 0 .5 1H-.5z",
	"star":     "M-1 0L-.36-.26-.31-.95.14-.43.81-.59.45 0 .81.59.14.43-.31.95-.36.26z",
	"cross":    "M-1-.34H-.34V-1H.34V-.34H1V.34H.34V1H-.34V.34H-1z",
}

// inks are the characters of a sprite, and how light each is.
var inks = []struct {
	cell  byte
	light int
}{{'#', 0}, {'+', 50}, {'-', -45}, {'o', 100}}

// drawLook returns the SVG of a look, centred on the origin. A shape is turned by forward.
func drawLook(look wire.Look, size fixed.Vec, forward fixed.Angle) string {
	w, h := size.X.Pixels(), size.Y.Pixels()
	if len(look.Sprite) == 0 {
		turn := ""
		if forward != fixed.Right {
			turn = fmt.Sprintf(" rotate(%d)", forward/fixed.Degree)
		}
		return fmt.Sprintf(`<path transform="scale(%g %g)%s" d="%s" fill="%s"/>`, w/2, h/2, turn, outlines[look.Shape], shade(look.Color, 0))
	}
	var b strings.Builder
	fmt.Fprintf(&b, `<g transform="translate(%g %g) scale(%.4g %.4g)">`,
		-w/2, -h/2, w/float64(len(look.Sprite[0])), h/float64(len(look.Sprite)))
	for _, ink := range inks {
		fmt.Fprintf(&b, `<path fill="%s" d="`, shade(look.Color, ink.light))
		for y, row := range look.Sprite {
			for x := 0; x < len(row); x++ {
				if run := len(row[x:]) - len(strings.TrimLeft(row[x:], string(ink.cell))); run > 0 {
					fmt.Fprintf(&b, "M%d %dh%dv1h-%dz", x, y, run, run)
					x += run
				}
			}
		}
		b.WriteString(`"/>`)
	}
	return b.String() + "</g>"
}

// shade returns a colour made lighter by up to 100 percent, or darker by down to -100.
func shade(color uint32, light int) string {
	text := "#"
	for _, shift := range []int{16, 8, 0} {
		c := int(color >> shift & 0xff)
		room := c
		if light > 0 {
			room = 0xff - c
		}
		text += fmt.Sprintf("%02x", c+room*light/100)
	}
	return text
}
