package main

import (
	"math"

	"github.com/sortie-engine/sortie/examples/campaign/looks/studio/paint"
	"github.com/sortie-engine/sortie/examples/lantern/looks"
)

func drawShots() {
	sprite(looks.Bead, 2, func(f frame) { f.bullet(disc(0, 0, 9), 3.4) })
	sprite(looks.Petal, 2, func(f frame) { f.bullet(disc(0, 9, 15.5).Within(disc(0, -9, 15.5)), 3) })
	sprite(looks.Star, 2, func(f frame) { f.bullet(spikes(5, 12.5, 6).Grow(1.2).Turn(f.t/5), 3.2) })
	sprite(looks.Silk, 2, func(f frame) { f.Lamp(spikes(4, 14, 4).Plus(disc(0, 0, 7)), f.colour, 3, 6) })
	sprite(looks.Globe, 2, func(f frame) {
		f.bullet(disc(0, 0, 28), 2)
		wash(f.Canvas, disc(0, 0, 23), func(x, y, _ float64) paint.Colour {
			rib := ramp(0.7, 1, math.Cos(x*170/math.Sqrt(max(576-y*y, 1))/9))
			return f.colour.Lit(0.9-0.3*rib).Mix(paint.White, ramp(19, 0, math.Hypot(x, y)))
		})
	})

	// The players' shots are faint, and the prizes square, so that neither is taken for a bullet.
	sprite(looks.Feather, 2, func(f frame) { f.streak(hull(20, 0, 8, 6, -6, 5, -20, 0), 22) })
	sprite(looks.Needle, 2, func(f frame) { f.streak(hull(30, 0, 18, 3.2, -30, 0), 32) })
	sprite(looks.Ember, 2, func(f frame) { f.tag(disc(0, 3, 5).Plus(polygon(-4.6, 1, 1.5, -8.5, 4.6, 1)).Minus(disc(0, 5, 2))) })
	sprite(looks.Wish, 2, func(f frame) { f.tag(spikes(4, 8.5, 2.8)) })

	sprite(looks.Glow, 0.25, func(f frame) {
		left := 0.78 * (1 - f.t)
		front := 450 * (1 - left*left)
		f.Shade(func(x, y float64, _ paint.Colour) paint.Colour {
			r := math.Hypot(x, y) / front
			rays := 0.8 + 0.2*math.Cos(16*math.Atan2(y, x))
			return gold.Mix(paint.White, ramp(0.85, 0.97, r)).Fade((0.2*rays + 0.7*math.Pow(r, 6)) * ramp(1, 0.95, r) * (1 - f.t))
		})
	})
}

// bullet is how all that hurts is drawn: a white core, a hot body and a dark rim.
func (f frame) bullet(s paint.Shape, body float64) {
	f.Halo(s.Grow(1), f.colour, 6)
	f.Fill(s.Grow(1.2), f.colour.Lit(0.18))
	wash(f.Canvas, s, func(_, _, depth float64) paint.Colour {
		return f.colour.Mix(paint.White, ramp(body-1.5, body+0.8, depth))
	})
}

// streak fades towards its tail, which is on the left.
func (f frame) streak(s paint.Shape, half float64) {
	f.Lamp(s, f.colour, 4, 3)
	f.Shade(func(x, _ float64, under paint.Colour) paint.Colour {
		return under.Fade(0.8 * ramp(-half*1.3, half*0.7, x))
	})
}

// tag is a paper charm with a sign on it.
func (f frame) tag(sign paint.Shape) {
	card := box(0, 0, 24, 24, 3)
	f.Fill(card.Grow(1.4), night)
	f.Fill(card, f.colour.Mix(paper, 0.6))
	wash(f.Canvas, card.Grow(-1.6), func(_, y, _ float64) paint.Colour { return f.colour.Lit(0.85 - y/50) })
	f.Fill(sign, paper)
}
