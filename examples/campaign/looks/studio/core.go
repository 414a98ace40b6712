package main

import (
	"github.com/sortie-engine/sortie/examples/campaign/looks"
	"github.com/sortie-engine/sortie/examples/campaign/looks/studio/paint"
)

func drawCore() {
	picture(looks.Core.Planes[0].Image, 1920, fieldHeight, 0.75, machinery)
	picture(looks.Core.Planes[1].Image, 1280, fieldHeight, 0.75, girders)
}

var coolant = rgb(0x18b8c8)

func machinery(c *paint.Canvas) {
	roll := dice(6)
	c.Shade(func(_, _ float64, _ paint.Colour) paint.Colour { return soot })
	for y := -450.0; y < 540; y += 180 {
		for x := -840.0; x < 960; x += 240 {
			panel(c, roll, x, y, 240, 180, 2)
		}
	}
	for _, y := range []float64{-250, -205, 228} {
		c.Wraps = false // these reach from side to side as they are
		c.Plate(box(0, y, 4000, 34, 0), steel.Lit(0.7), 17)
		c.Plate(box(0, y, 22, 44, 4).Every(240), iron, 6)
	}
	c.Wraps = true
	for _, x := range []float64{-480, 480} {
		c.Plate(disc(0, 0, 250).Plus(box(255, 0, 50, 44, 6).Around(20)).At(x, 0), iron, 10)
		c.Plate(disc(x, 0, 205), soot, 8)
		c.Halo(disc(x, 0, 70), coolant.Fade(0.9), 150)
		c.Plate(polygon(60, -6, 198, -26, 196, 22, 60, 6).Around(14).At(x, 0), iron, 12)
		c.Plate(disc(x, 0, 212).Edge(22).Plus(disc(x, 0, 72)), steel.Lit(0.7), 11)
	}
	c.Haze(rgb(0x050d16), 0.68)
	for _, x := range []float64{-480, 480} {
		c.Lamp(disc(x, 0, 44).Edge(5).Plus(box(236, 0, 4, 30, 2).Around(10).At(x, 0)), coolant.Lit(0.24), 60, 30)
	}
	c.Shade(func(_, y float64, under paint.Colour) paint.Colour {
		return under.Lit(0.5 + 0.5*ramp(560, 150, max(y, -y)))
	})
}

// panel fills a rectangle of wall with plates, vents and lamps.
func panel(c *paint.Canvas, roll func(low, high float64) float64, x, y, width, height float64, splits int) {
	if splits > 0 && roll(0, 1) < 0.7 {
		dx, dy := width/4, 0.0
		if height > width {
			dx, dy = 0, height/4
		}
		panel(c, roll, x-dx, y-dy, width-2*dx, height-2*dy, splits-1)
		panel(c, roll, x+dx, y+dy, width-2*dx, height-2*dy, splits-1)
		return
	}
	plate := box(x, y, width-6, height-6, 5)
	c.Plate(plate, rgb(0x3c5068).Lit(roll(0.6, 1.1)), 5)
	switch kind := roll(0, 1); {
	case kind < 0.25:
		c.Fill(box(0, y, 6, height-40, 3).Every(15).Within(plate.Grow(-16)), soot)
	case kind < 0.45:
		c.Lamp(box(x, y-height/2+22, width*0.5, 5, 2), coolant.Lit(0.45), 30, 26)
	case kind < 0.65:
		c.Plate(plate.Grow(-20), iron, 4)
	}
}

func girders(c *paint.Canvas) {
	c.Wraps = false // all of it repeats within the width
	c.Plate(rod(7, -80, 448, 0, 530, 80, 448).Every(160).Pair(), iron, 5)
	c.Plate(box(0, 450, 4000, 22, 0).Plus(box(0, 535, 4000, 40, 0)).Pair(), iron.Lit(1.2), 6)
	c.Plate(polygon(-70, 560, -44, 410, -24, 384, 24, 384, 44, 410, 70, 560).Every(640).Pair(), rgb(0x44546e), 9)
	c.Stain(rod(5, -16, 500, 16, 470).Every(26).Within(box(0, 485, 84, 26, 0).Every(640)).Pair(), rgb(0x9a8a3a))
	c.Haze(rgb(0x04090f), 0.45)
	c.Lamp(box(0, 412, 34, 6, 3).Every(640).Plus(box(0, 450, 40, 3, 1).Every(160).At(80, 0)).Pair(), coolant.Lit(0.4), 30, 20)
}
