package main

import (
	"math"

	"github.com/sortie-engine/sortie/examples/campaign/looks"
	"github.com/sortie-engine/sortie/examples/campaign/looks/studio/paint"
)

func drawShots() {
	sprite(looks.Orb, 2, func(f frame) { f.bullet(disc(0, 0, 11), 4.5) })
	sprite(looks.Needle, 2, func(f frame) { f.bullet(hull(-18, 0, -7, 4.5, 19, 0).Grow(2), 3) })
	sprite(looks.Petal, 2, func(f frame) { f.bullet(oval(0, 0, 14, 8.5), 4) })
	sprite(looks.Nova, 2, func(f frame) {
		f.bullet(disc(0, 0, 24).Plus(hull(18, 8, 31, 0).Around(8).Turn(f.t/8)), 9+2*f.beat())
	})
	sprite(looks.Seeker, 2, func(f frame) {
		f.flame(15, 0, 17, 8, ember)
		f.Halo(oval(-3, 0, 16, 7), f.colour, 8)
		f.Plate(polygon(3, 4, 14, 12, 19, 12, 15, 3).Pair(), f.colour, 2)
		f.Plate(rod(6, -8, 0, 11, 0), paint.White.Lit(0.9), 6)
		f.Lamp(oval(-11, 0, 8, 6), f.colour, 7, 3)
	})
	sprite(looks.Lance, 0.5, lance)

	sprite(looks.Bolt, 2, func(f frame) { f.streak(18, 4.5, 40) })
	sprite(looks.Pellet, 2, func(f frame) { f.streak(9, 6, 23) })
	sprite(looks.Laser, 2, func(f frame) { f.streak(36, 3, 76) })
	sprite(looks.Rocket, 2, func(f frame) {
		f.flame(-13, 0, -16, 5, ice)
		f.Plate(polygon(-4, 3, -12, 8, -15, 8, -13, 2).Pair(), ice, 2)
		f.Plate(hull(16, 0, 9, 4, -13, 4), chrome, 4)
		f.Stain(box(13, 0, 10, 10, 0), ice)
	})
	sprite(looks.Surge1, 2, func(f frame) { f.surge(1) })
	sprite(looks.Surge2, 1.5, func(f frame) { f.surge(1.7) })
	sprite(looks.Surge3, 1, func(f frame) { f.surge(2.8) })
	picture(looks.Shock[0].Image, 768, 768, 1, func(c *paint.Canvas) {
		c.Shade(func(x, y float64, _ paint.Colour) paint.Colour {
			r := math.Hypot(x, y) / 384
			front := math.Pow(ramp(0.55, 1.05, r), 4) * ramp(1, 0.98, r)
			return ice.Mix(paint.White, ramp(0.93, 0.98, r)).Fade(0.8 * front)
		})
	})
}

// bullet is how all that hurts is drawn: a white core, a hot body and a dark rim.
func (f frame) bullet(s paint.Shape, body float64) {
	f.Halo(s.Grow(1.5), f.colour, 5.5)
	f.Fill(s.Grow(1.6), rgb(0x1c0210))
	f.Near(s, 1, func(_, _, d float64, under paint.Colour) paint.Colour {
		return f.colour.Mix(paint.White, ramp(body-1.8, body+0.8, -d)).Fade(f.Cover(d)).Over(under)
	})
}

// streak is a player's shot: a head at x, and a tail that fades.
func (f frame) streak(x, r, length float64) {
	f.Lamp(rod(r, x-r, 0, x-length+r, 0), f.colour, r*0.95, 4.5)
	f.Shade(func(px, _ float64, under paint.Colour) paint.Colour {
		return under.Fade(0.9 * ramp(x-length-2, x-length*0.2, px))
	})
}

func (f frame) surge(size float64) {
	for i := range 5 {
		y := float64(i-2) * 4.5
		tail := -32 + math.Abs(y) + 9*chance(i, int(4*f.t))
		f.Lamp(hull(8, 2, tail, 0).At(0, y).Times(size), f.colour.Fade(0.7), 5*size, 3*size)
	}
	f.Lamp(oval(7, 0, 15, 13).Minus(oval(-9, 0, 17, 12)).Times(size), f.colour, 5*size, 6*size)
	f.Lamp(oval(4, 0, 9, 4+f.beat()).Times(size), f.colour, 4*size, 5*size)
}

func lance(f frame) {
	if f.row == 0 {
		f.Fill(box(0, 0, 2400, 44, 22), f.colour.Fade(0.13))
		f.Lamp(box(0, 0, 2396, 4, 2), f.colour, 5, 6)
		return
	}
	f.Halo(box(0, 0, 2380, 44, 22), f.colour, 12)
	f.bullet(box(0, 0, 2384, 40, 20), 10)
}
