package main

import (
	"math"

	"github.com/sortie-engine/sortie/examples/campaign/looks"
	"github.com/sortie-engine/sortie/examples/campaign/looks/studio/paint"
)

func drawCaves() {
	planes := looks.Caves.Planes
	picture(planes[0].Image, 1920, fieldHeight, 0.5, func(c *paint.Canvas) {
		c.Shade(func(x, y float64, _ paint.Colour) paint.Colour {
			mist := paint.Clouds(x/320, y/260, 6, 5)
			shafts := ramp(0.45, 0.8, paint.Clouds((x+0.4*y)/120, 3, 16, 2)) * ramp(500, -500, y)
			tint := rgb(0x0b3f52).Mix(rgb(0x1b2460), ramp(0.3, 0.7, paint.Clouds(x/640, y/640+5, 3, 2)))
			return rgb(0x030912).Plus(tint.Lit(ramp(620, 0, math.Abs(y))*(0.35+0.7*mist) + 0.4*shafts))
		})
		cavern(c, 1920, 1, 330, rgb(0x081a2e), rgb(0x0e3048))
	})
	picture(planes[1].Image, 2240, fieldHeight, 0.75, func(c *paint.Canvas) {
		crystals(c, 2240, 5, 12, 420, 230)
		c.Haze(rgb(0x082036), 0.62)
		cavern(c, 2240, 2, 440, rgb(0x05101e), rgb(0x0f3850))
	})
	picture(planes[2].Image, 2560, fieldHeight, 0.75, func(c *paint.Canvas) {
		crystals(c, 2560, 8, 10, 520, 170)
		c.Haze(rgb(0x06182a), 0.42)
		cavern(c, 2560, 3, 545, rgb(0x02070e), rgb(0x0c2c40))
	})
	sprite(looks.Rock, 2, rock)
}

// cavern paints a floor and a roof that leave about open pixels clear on each side of the middle.
func cavern(c *paint.Canvas, width, seed int, open float64, stone, rim paint.Colour) {
	c.Shade(func(x, y float64, under paint.Colour) paint.Colour {
		side := float64(10*seed) + math.Copysign(3, y)
		spikes := math.Pow(ramp(0.45, 1, paint.Clouds(x/40, side+50, width/40, 2)), 1.5)
		edge := open + 240*(paint.Clouds(x/320, side, width/320, 4)-0.5) - (760-open)*0.45*spikes
		depth := math.Abs(y) - edge
		if depth < -4 {
			return under
		}
		grain := paint.Clouds(x/40, y/110, width/40, 3)
		return stone.Mix(rim, ramp(70, -20, depth)*grain*1.4).Fade(ramp(-4, 4, depth)).Over(under)
	})
}

// crystals grows clusters from the floor and the roof.
func crystals(c *paint.Canvas, width float64, seed, clusters int, root, tall float64) {
	roll := dice(seed)
	for i := range clusters {
		side := float64(1 - i%2*2)
		x, y := width*((float64(i)+roll(0, 0.8))/float64(clusters)-0.5), side*(root+70)
		tint := rgb(0x22c8d8).Mix(rgb(0x4a5cf0), roll(0, 1))
		c.Halo(disc(x, y-side*tall/2, 10), tint.Fade(0.5), tall*1.3)
		for _, lean := range []float64{-0.1, 0.09, -0.045, 0.04, 0} {
			length := 70 + tall*roll(0.65, 1.1)*(1-5*math.Abs(lean))
			wide := length * roll(0.07, 0.1)
			c.Gem(hull(0, wide*0.7, length-2*wide, wide, length, 0).Turn(-side/4+lean+roll(-0.015, 0.015)).At(x, y), tint, 99)
		}
	}
}

// rock is cut stone that repeats both ways. It is warm and bright, unlike the backdrop.
func rock(f frame) {
	const cells, size = 3, 20
	f.Shade(func(x, y float64, _ paint.Colour) paint.Colour {
		nearest, second, tone := 99.0, 99.0, 0.0
		for i := range 49 {
			column, row := i%7-3, i/7-3
			a, b := (column+9)%cells, (row+9)%cells
			dx, dy := x-size*(float64(column)+0.8*chance(a, b)-0.4), y-size*(float64(row)+0.8*chance(b, a+7)-0.4)
			d := math.Hypot(dx, dy)
			second = min(second, max(d, nearest))
			if d < nearest {
				nearest, tone = d, 0.62+0.25*chance(a+3, b)-(0.4*dx+dy)/55
			}
		}
		stone := rgb(0x6f5d58).Lit(tone * (0.5 + 0.5*ramp(0, 3, second-nearest)))
		if f.row == 0 {
			return stone
		}
		depth := 30 + y*float64(3-2*f.row) // from the surface
		crust := 5 + 7*paint.Clouds(x/10, 1, 6, 2)
		stone = stone.Lit(1 + 0.7*ramp(45, 8, depth)).Lit(1 - 0.5*ramp(crust+5, crust, depth))
		return stone.Mix(rgb(0xf2d6a2).Mix(rgb(0xb4814e), depth/crust), ramp(crust+0.6, crust-0.6, depth))
	})
}
