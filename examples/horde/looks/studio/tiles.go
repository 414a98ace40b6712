package main

import (
	"fmt"
	"math"

	"github.com/sortie-engine/sortie/examples/campaign/looks/studio/paint"
)

// A tileset draws each tile when the map first asks for it.
type tileset struct {
	tiles []*paint.Canvas
	ids   map[string]int
}

// tile returns the number in the map of the tile that has a name.
func (s *tileset) tile(name string, draw func(c *paint.Canvas)) int {
	if s.ids[name] == 0 {
		c := paint.New(side, side, 1)
		draw(c)
		s.tiles = append(s.tiles, c)
		s.ids[name] = len(s.tiles)
	}
	return s.ids[name]
}

func (s *tileset) write(name string) {
	const across = 16
	writePicture(name+".png", s.tiles, across)
	down := (len(s.tiles) + across - 1) / across
	write(name+".tsx", fmt.Appendf(nil, tilesetText, name, side, across*down, across, across*side, down*side))
}

const tilesetText = `<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="%s" tilewidth="%d" tileheight="%[2]d" tilecount="%d" columns="%d">
 <image source="%[1]s.png" width="%[5]d" height="%d"/>
</tileset>
`

// floor is plates of two tiles by two, some worn more than others.
func (s *tileset) floor(x, y int) int {
	if at(x, y) == '=' {
		return s.tile("grating", func(c *paint.Canvas) {
			c.Fill(box(0, 0, 99, 99, 0), rgb(0x0b1018))
			c.Halo(disc(0, 0, 4), ice.Fade(0.3), 40)
			c.Plate(box(0, 0, 4, 99, 0).Every(64.0/6).Plus(box(0, 0, 60, 60, 3).Edge(5)), rgb(0x2b3548), 1.5)
		})
	}
	wear := int(5 * chance(x/2, y/2))
	dx, dy := side*(0.5-float64(x%2)), side*(0.5-float64(y%2)) // to the plate's centre
	return s.tile(fmt.Sprint("floor", wear, x%2, y%2), func(c *paint.Canvas) {
		plate := box(dx, dy, 125, 125, 5)
		c.Shade(func(x, y float64, _ paint.Colour) paint.Colour {
			grime := paint.Clouds((x-dx)/46+float64(9*wear), (y-dy)/46, 1<<20, 4)
			lip := ramp(-3, 0, plate(x, y-2)) - ramp(-3, 0, plate(x, y+2))
			lit := rgb(0x222b3b).Lit(0.72 + 0.42*grime + 0.025*float64(wear) + 0.3*lip)
			return lit.Mix(rgb(0x10141d), ramp(-1, 0.5, plate(x, y)))
		})
		c.Fill(disc(-dx*0.6, -dy*0.6, 2), rgb(0x39455c))
		if wear == 0 {
			c.Fill(box(0, 0, 3, 34, 1.5).Every(9).Within(box(0, 0, 62, 40, 0)).At(dx, dy), rgb(0x131823))
		}
	})
}

// marking is what lies on the floor, and spans several tiles: the landing pad, the lights and the burrows.
func (s *tileset) marking(x, y int) int {
	if dx, dy := float64(columns/2-x)-0.5, float64(rows/2-y)-0.5; math.Hypot(dx, dy) < 4.4 {
		return s.tile(fmt.Sprint("pad", x, y), func(c *paint.Canvas) { pad(c, dx*side, dy*side) })
	}
	for i := range 25 {
		dx, dy := i%5-2, i/5-2
		switch what := at(x+dx, y+dy); {
		case what == 'o':
			return s.tile(fmt.Sprint("burrow", i), func(c *paint.Canvas) { burrow(c, float64(dx*side), float64(dy*side)) })
		case what == '+' && max(dx, -dx, dy, -dy) < 2:
			return s.tile(fmt.Sprint("light", i), func(c *paint.Canvas) { light(c, float64(dx*side), float64(dy*side)) })
		}
	}
	return 0
}

func pad(c *paint.Canvas, x, y float64) {
	c.Fill(disc(x, y, 226), rgb(0x0e1420).Fade(0.45))
	c.Fill(disc(0, 0, 208).Edge(14).Minus(box(208, 0, 40, 24, 0).Around(24)).At(x, y), amber.Fade(0.38))
	c.Fill(disc(x, y, 226).Edge(3), ice.Fade(0.4))
	c.Fill(disc(x, y, 84).Edge(4), ice.Fade(0.22))
	c.Fill(rod(5, 160, -26, 132, 0, 160, 26).Around(4).At(x, y), ice.Fade(0.22))
}

func light(c *paint.Canvas, x, y float64) {
	c.Halo(disc(x, y, 6), ice.Fade(0.26), 88)
	c.Fill(box(x, y, 34, 14, 5), rgb(0x10141d))
	c.Fill(box(x, y, 26, 5, 2.5), ice.Mix(paint.White, 0.3).Fade(0.75))
}

func burrow(c *paint.Canvas, cx, cy float64) {
	c.Shade(func(x, y float64, _ paint.Colour) paint.Colour {
		x, y = x-cx, y-cy
		lumps := paint.Clouds(x/22+50, y/22, 1<<20, 3)
		r := math.Hypot(x, y) + 70*(lumps-0.5)
		slime := rgb(0x3c2150).Lit(0.5+1.3*lumps).Mix(venom.Lit(0.6), ramp(72, 36, r))
		return slime.Mix(paint.Black, ramp(44, 26, math.Hypot(x, y)+18*(lumps-0.5))).Fade(ramp(128, 112, r))
	})
}

// around returns the walls among the nine tiles about a place, as a name and as a shape.
func around(x, y int) (name string, walls paint.Shape) {
	var solid, open []paint.Shape
	for i := range 9 {
		dx, dy := i%3-1, i/3-1
		cell := box(float64(dx*side), float64(dy*side), side, side, 0)
		if at(x+dx, y+dy) == '#' {
			name, solid = name+fmt.Sprint(i), append(solid, cell)
		} else {
			open = append(open, cell)
		}
	}
	nearest := func(cells []paint.Shape, x, y float64) float64 {
		d := float64(side)
		for _, cell := range cells {
			d = min(d, max(cell(x, y), 0))
		}
		return d
	}
	return name, func(x, y float64) float64 { return nearest(solid, x, y) - nearest(open, x, y) }
}

func (s *tileset) shadow(x, y int) int {
	name, walls := around(x, y)
	if name == "" || at(x, y) == '#' {
		return 0
	}
	return s.tile("shadow"+name, func(c *paint.Canvas) {
		c.Shade(func(x, y float64, _ paint.Colour) paint.Colour {
			return paint.Black.Fade(0.7 * ramp(34, -8, walls(x-5, y-14)))
		})
	})
}

func (s *tileset) wall(x, y int) int {
	if at(x, y) != '#' {
		return 0
	}
	name, walls := around(x, y)
	return s.tile("wall"+name, func(c *paint.Canvas) {
		c.Plate(walls.Grow(0.5), rgb(0x66738f), 7)
		c.Fill(walls.Grow(-19), rgb(0x161c2a))
		c.Fill(box(0, 0, 5, 200, 0).Every(16/math.Sqrt2).Turn(0.125).Within(walls.Grow(-29)), rgb(0x222b3f))
		c.Lamp(walls.Grow(-20).Edge(2.5), ice, 6, 9)
	})
}
