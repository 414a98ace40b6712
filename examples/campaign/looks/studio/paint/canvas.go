package paint

import "math"

// A Canvas is a picture whose origin is its centre. Lengths are pixels of the field.
type Canvas struct {
	// Wraps makes what leaves one side come in at the other.
	Wraps bool

	width, height int
	scale         float64 // its own pixels in one of the field
	pixels        []Colour
}

// New returns a clear canvas.
func New(width, height, scale float64) *Canvas {
	c := &Canvas{width: int(math.Round(width * scale)), height: int(math.Round(height * scale)), scale: scale}
	c.pixels = make([]Colour, c.width*c.height)
	return c
}

// Shade replaces every pixel by what f makes of it.
func (c *Canvas) Shade(f func(x, y float64, under Colour) Colour) {
	for i, under := range c.pixels {
		x, y := c.point(i%c.width, i/c.width)
		c.pixels[i] = f(x, y, under)
	}
}

func (c *Canvas) point(column, row int) (x, y float64) {
	return (float64(column) + 0.5 - float64(c.width)/2) / c.scale, (float64(row) + 0.5 - float64(c.height)/2) / c.scale
}

// Near is Shade for the pixels within reach of a shape, whose distance f is given too.
func (c *Canvas) Near(s Shape, reach float64, f func(x, y, d float64, under Colour) Colour) {
	from, to := 0, c.width
	if c.Wraps {
		from, to = -c.width/4, c.width+c.width/4
	}
	for row := range c.height {
		for column := from; column < to; column++ {
			x, y := c.point(column, row)
			d := s(x, y)
			if d > reach {
				column += int((d - reach) * c.scale / 2) // a half, as not every distance is exact
				continue
			}
			p := &c.pixels[row*c.width+(column+c.width)%c.width]
			*p = f(x, y, d, *p)
		}
	}
}

// Cover returns how much of a pixel at distance d a shape covers.
func (c *Canvas) Cover(d float64) float64 { return Clamp(0.5 - d*c.scale) }

// Fill paints a shape flat.
func (c *Canvas) Fill(s Shape, colour Colour) {
	c.Near(s, 2, func(_, _, d float64, under Colour) Colour { return colour.Fade(c.Cover(d)).Over(under) })
}

// Stain paints a shape only on what is there, and keeps its light and shade.
func (c *Canvas) Stain(s Shape, colour Colour) {
	c.Near(s, 2, func(_, _, d float64, under Colour) Colour {
		bright := max(under[0], under[1], under[2]) / max(under[3], 1e-6)
		return under.Mix(colour.Lit(0.25+bright).Fade(under[3]), c.Cover(d))
	})
}

// Plate paints metal with a rounded edge, and the shadow that it casts on what is there.
func (c *Canvas) Plate(s Shape, colour Colour, bevel float64) {
	c.solid(s, colour, func(depth float64) float64 { return 0.92 * math.Pow(1-Clamp(depth/bevel), 1.3) })
}

// Gem paints a polygon cut into facets, which meet a flat top at a depth.
func (c *Canvas) Gem(s Shape, colour Colour, top float64) {
	c.solid(s, colour, func(depth float64) float64 { return 0.62 * Clamp((top-depth)*c.scale) })
}

// solid lights a shape from above. tilt gives the sine of its slope at a depth from the edge.
func (c *Canvas) solid(s Shape, colour Colour, tilt func(depth float64) float64) {
	const shadow, step = 5, 0.3
	sky := RGB(0x3a6cc0)
	c.Near(s, shadow+2, func(x, y, d float64, under Colour) Colour {
		under = under.Lit(1 - 0.55*Ramp(shadow, -1, s(x-0.5, y-2)))
		under = RGB(0x06070d).Fade(0.9 * c.Cover(d-0.8)).Over(under)
		if c.Cover(d) == 0 {
			return under
		}
		t := tilt(-d)
		nx, ny := t*(s(x+step, y)-s(x-step, y))/(2*step), t*(s(x, y+step)-s(x, y-step))/(2*step)
		nz := math.Sqrt(max(1-nx*nx-ny*ny, 0))
		key := max(-0.3*nx-0.72*ny+0.62*nz, 0)
		shine := math.Pow(max(-0.19*nx-0.5*ny+0.845*nz, 0), 26)
		worn := 0.9 + 0.2*Clouds(x/14, y/5, 1<<20, 2)
		lit := colour.Lit((0.24 + 1.08*key) * worn).Plus(White.Lit(0.42 * shine)).Plus(sky.Lit(0.3 * max(ny, 0)))
		return lit.Fade(c.Cover(d)).Over(under)
	})
}

// Halo adds light that fades over reach from a shape.
func (c *Canvas) Halo(s Shape, colour Colour, reach float64) {
	c.Near(s, reach, func(_, _, d float64, under Colour) Colour {
		light := colour.Fade(math.Pow(1-Clamp(d/reach), 2.4))
		lit := under.Plus(light)
		lit[3] += light[3] * (1 - under[3])
		return lit
	})
}

// Lamp paints a shape that shines, white hot from a depth on.
func (c *Canvas) Lamp(s Shape, colour Colour, hot, reach float64) {
	c.Halo(s, colour.Fade(0.7), reach)
	c.Near(s, 2, func(_, _, d float64, under Colour) Colour {
		return colour.Mix(White, Ramp(hot*0.25, hot, -d)).Fade(c.Cover(d)).Over(under)
	})
}

// Haze sinks all that is there into a colour.
func (c *Canvas) Haze(colour Colour, share float64) {
	c.Shade(func(_, _ float64, under Colour) Colour { return under.Mix(colour.Fade(under[3]), share) })
}
