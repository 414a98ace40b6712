package main

import (
	"image"
	"math"

	"github.com/sortie-engine/sortie/examples/campaign/looks/studio/paint"
)

// The river is painted on its side, since a canvas wraps from side to side: x runs
// down the screen, and y across it.
const riverLength, riverWidth = 1440, 810

func drawRiver() {
	plane("water", 0.6, water)
	plane("floats", 1, floats)
	plane("boughs", 0.8, boughs)
}

func plane(name string, scale float64, draw func(c *paint.Canvas)) {
	write("assets/"+name+".png", func() []byte {
		c := paint.New(riverLength, riverWidth, scale)
		c.Wraps = true
		draw(c)
		lying := paint.Sheet([][]*paint.Canvas{{c}})
		upright := image.NewPaletted(image.Rect(0, 0, lying.Rect.Dy(), lying.Rect.Dx()), lying.Palette)
		for i, ink := range lying.Pix {
			upright.SetColorIndex(i/lying.Stride, i%lying.Stride, ink)
		}
		return paint.PNG(upright)
	})
}

// dice returns the rolls of a seeded die, each between two numbers.
func dice(seed int) func(low, high float64) float64 {
	n := 0
	return func(low, high float64) float64 {
		n++
		return low + (high-low)*chance(n, seed)
	}
}

// water has a path of moonlight down its middle, which the ripples break up.
func water(c *paint.Canvas) {
	c.Shade(func(x, y float64, _ paint.Colour) paint.Colour {
		swell := paint.Clouds(x/240, y/240, 6, 3)
		ripple := paint.Clouds(x/12+9*swell, y/85, 120, 2)
		moon := ramp(330, 0, math.Abs(y+240*(swell-0.5)))
		deep := rgb(0x060818).Mix(rgb(0x111c44), 0.25*swell+0.75*moon)
		return deep.Lit(0.8+0.4*ripple).Mix(rgb(0x3d5a9c), (0.1+0.42*moon)*ramp(0.66-0.06*moon, 0.8, ripple))
	})
}

// floats are lily pads by the banks, and dim paper lotuses with candles in them.
func floats(c *paint.Canvas) {
	roll := dice(3)
	for i := range 64 {
		x, y, r := roll(-720, 720), math.Copysign(410-190*math.Pow(roll(0, 1), 1.6), float64(i%2)-0.5), roll(15, 34)
		pad := disc(0, 0, r).Minus(polygon(0, 0, 2*r, -r/3, 2*r, r/3)).Turn(roll(0, 1)).At(x, y)
		green := rgb(0x0d2c33).Mix(rgb(0x16443f), roll(0, 1))
		c.Halo(pad, paint.Black.Fade(0.6), 8)
		wash(c, pad, func(px, py, depth float64) paint.Colour {
			return green.Lit(0.85 + 0.35*ramp(2.5, 0, depth) + 0.15*ramp(0.8, 1, math.Cos(11*math.Atan2(py-y, px-x))))
		})
		if i%7 == 0 {
			for layer, petal := range []uint32{0x4f2a52, 0x74426a} {
				k := float64(layer)
				c.Fill(oval(9-3*k, 0, 8-2*k, 3.6).Around(8).Turn(k/16).At(x, y), rgb(petal))
			}
			c.Fill(disc(x, y, 3), rgb(0x8f7440))
		}
	}
	for i := range 12 {
		x, y, r := -720+120*float64(i)+roll(0, 70), math.Copysign(roll(110, 290), float64(i%2)-0.5), roll(0.8, 1.15)
		c.Halo(disc(x, y, 3), rgb(0xff8a3c).Fade(0.26), 78)
		c.Fill(disc(x, y, 30*r).Edge(1.2).Plus(disc(x, y, 43*r).Edge(0.7)), rgb(0xffa860).Fade(0.08))
		for layer, petal := range []uint32{0x3c2230, 0x5c3430} {
			k := float64(layer)
			c.Fill(oval(13-4*k, 0, 9-2*k, 5-k).Around(7).Turn(k/14+r).Times(r).At(x, y), rgb(petal))
		}
		c.Halo(disc(x, y, 1.5), rgb(0xffb060).Fade(0.5), 11)
	}
}

// boughs are the crowns of trees in blossom, which lean in from both banks.
func boughs(c *paint.Canvas) {
	roll := dice(8)
	for i := range 10 {
		side := float64(i%2)*2 - 1
		x, y, r := -720+144*float64(i)+roll(0, 90), side*roll(410, 450), roll(85, 135)
		c.Halo(disc(x, y, r*0.7), paint.Black.Fade(0.8), r*0.7)
		for range 5 {
			c.Fill(rod(2.5, x, y, x+roll(-r, r)/2, y-side*r*0.5, x+roll(-r, r)*0.8, y-side*r*roll(0.7, 1)), rgb(0x120b18))
		}
		for n := range 260 {
			height := float64(n) / 260
			sin, cos := math.Sincos(roll(0, 2*math.Pi))
			far := r * math.Sqrt(roll(0, 1)) * (1 - 0.2*height)
			bloom := disc(3.6, 0, 3.1).Around(5).Plus(disc(0, 0, 3)).Turn(roll(0, 1)).Times(roll(0.8, 1.5)).At(x+far*cos, y+far*sin)
			colour := rgb(0x1c1230).Mix(rgb(0x5a2f5c), height*roll(0.5, 1.1))
			if math.Abs(y+far*sin) < riverWidth/2+10 {
				c.Fill(bloom, colour)
			}
		}
	}
}
