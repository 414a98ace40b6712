package main

import (
	"math"

	"github.com/sortie-engine/sortie/examples/campaign/looks/studio/paint"
	"github.com/sortie-engine/sortie/examples/lantern/looks"
)

func drawCreatures() {
	sprite(looks.Crane.Looks, 2, crane)
	sprite(looks.Moth, 2, moth)
	sprite(looks.Lamp, 1.5, lamp)
	sprite(looks.Koi, 1.5, koi)
	sprite(looks.Luna, 1, luna)
}

// crane is folded paper: flat facets, lit from the left.
func crane(f frame) {
	tip, lift := 39-7*f.beat(), 5*f.beat()
	f.Halo(disc(0, 0, 8), f.colour.Fade(0.5), 28)
	fold := func(colour paint.Colour, light float64, p ...float64) {
		s := twice(polygon(p...), 1)
		f.Fill(s.Grow(0.9), night.Fade(0.75))
		wash(f.Canvas, s, func(x, _, _ float64) paint.Colour { return colour.Lit(light - math.Copysign(0.08, x)) })
	}
	fold(f.colour, 0.8, 0, 8, 4.5, 11, 0, 36)
	fold(f.colour, 0.85, 3, 11, 19, 13, tip, 5-lift, 6, -1)
	fold(paper, 0.92, 3, -11, 18, -9, tip, 5-lift, 5, 3)
	fold(paper, 0.92, 0, -8, 3.6, -11, 1.6, -27, 0, -27)
	fold(f.colour, 0.92, 0, -36, 3.4, -27, 0, -24)
	fold(paper, 0.88, 0, -14, 8, 0, 0, 15)
	f.Lamp(disc(0, 0, 3.2), f.colour, 3, 5)
}

// moth flies down the screen.
func moth(f frame) {
	open := 1 - 0.42*f.beat()
	f.Halo(oval(0, 0, 12*open, 8), f.colour.Fade(0.35), 19)
	wing := func(s paint.Shape, rim paint.Colour) {
		s = twice(s, open)
		f.Fill(s.Grow(1), night)
		wash(f.Canvas, s, func(x, _, depth float64) paint.Colour {
			return rim.Mix(rgb(0x3d2c73).Mix(f.colour, ramp(3, 30, math.Abs(x)/open)), ramp(1, 2.6, depth))
		})
	}
	wing(polygon(4, -3, 17, -5, 17, -14, 9, -16).Grow(4), f.colour)
	wing(polygon(4, 3, 27, 14, 25, 2, 16, -2).Grow(3.5), paper)
	f.Fill(twice(disc(20, 5, 3.8), open), night)
	f.Lamp(twice(disc(20, 5, 2.2), open), rgb(0x38a8ff), 3, 3)
	f.Fill(twice(rod(0.7, 1, 12, 4, 19, 9, 23), 1), gold)
	f.Plate(oval(0, -2, 4, 13), rgb(0xe6dcff), 4)
	f.Lamp(twice(disc(2.4, 10, 1.4), 1), rgb(0xff3d7f), 3, 2)
}

// lamp is a paper lantern that has gone over to the moth, with one eye.
func lamp(f frame) {
	body, sway := oval(0, 0, 32, 33).Within(box(0, 0, 80, 58, 0)), 4*math.Sin(2*math.Pi*f.t)
	f.Halo(body, f.colour.Fade(0.55+0.15*f.beat()), 27)
	f.Fill(rod(1, 0, 32, sway/2, 44), gold)
	f.Plate(polygon(sway/2-2, 43, sway/2+2, 43, sway+5, 61, sway-5, 61), rgb(0xd8283c), 3)
	f.Fill(body.Grow(1.2), night)
	wash(f.Canvas, body, func(x, y, _ float64) paint.Colour {
		lit := rgb(0xa8142c).Mix(f.colour, ramp(36, 16, math.Hypot(x, y*0.8))).Mix(rgb(0xffe9a8), ramp(24+3*f.beat(), 0, math.Hypot(x, y*0.8)))
		return lit.Lit(1 - 0.3*ramp(0.6, 1, math.Cos((y+math.Copysign(x*x, y)*0.004*math.Abs(y)/20)*0.85)))
	})
	eye := disc(0, 13, 21).Within(disc(0, -13, 21))
	f.Fill(eye.Grow(1.6), rgb(0x3c0812))
	f.Fill(eye, paper)
	f.Fill(disc(sway/2, 1, 6.5).Within(eye), rgb(0x6a20b8))
	f.Fill(oval(sway/2, 1, 2, 5), night)
	f.Fill(disc(0, -36, 7).Edge(2), gold)
	for _, y := range []float64{-31, 31} {
		f.Plate(box(0, y, 34, 8, 2), rgb(0x3a2a33), 3)
		f.Fill(box(0, y, 32, 1.4, 0), gold)
	}
}

// koi is a carp streamer, which swims down the screen.
func koi(f frame) {
	bend := func(y float64) float64 { return 9 * ramp(50, -70, y) * math.Sin(2*math.Pi*f.t+y/26) }
	swim := func(s paint.Shape) paint.Shape { return func(x, y float64) float64 { return s(x-bend(y), y) } }
	body := swim(twice(polygon(-4, 52, 8, 50, 15, 30, 14, 4, 7, -24, -1, -48, -4, -48).Grow(7), 1))
	f.Halo(body, f.colour.Fade(0.4), 18)
	fins := swim(twice(polygon(0, -46, 12, -58, 24, -77, 8, -71, -1, -62).Plus(polygon(18, 28, 36, 14, 42, -4, 20, 12)).Plus(polygon(13, -12, 24, -28, 10, -24)).Grow(2), 1))
	wash(f.Canvas, fins, func(x, y, depth float64) paint.Colour {
		ray := math.Sin(22 * math.Atan2(math.Abs(x-bend(y)), 36-y))
		return gold.Mix(f.colour.Lit(0.85+0.15*ray).Fade(0.85), ramp(0.5, 2.2, depth))
	})
	f.Fill(body.Grow(1.2), night)
	wash(f.Canvas, body, func(x, y, depth float64) paint.Colour {
		x -= bend(y)
		skin := paper.Mix(f.colour, ramp(0.47, 0.5, paint.Clouds(x/26+3, y/24+7, 64, 2)))
		if row := math.Floor(y / 7); y < 28 { // scales
			scale := math.Hypot(math.Remainder(x+5*row, 10), 7-(y-7*row))
			skin = skin.Mix(rgb(0xa8641e), 0.6*ramp(1, 0.3, math.Abs(scale-6)))
		}
		return skin.Lit(0.55 + 0.45*ramp(-2, 13, depth))
	})
	f.Fill(twice(disc(12, 41, 6), 1), gold)
	f.Fill(twice(disc(12, 41, 4.6), 1), paper)
	f.Fill(twice(disc(12, 42, 3), 1), night)
	f.Lamp(oval(0, 58, 9, 3).Edge(2), gold, 3, 4)
}

// luna is a moon moth with her head up, before the moon.
func luna(f frame) {
	open := 1 - 0.13*f.beat()
	moon := disc(0, -14, 104)
	f.Halo(moon.Edge(1), f.colour.Fade(0.35), 22)
	f.Fill(moon, f.colour.Fade(0.08))
	f.Fill(moon.Edge(1.6).Plus(disc(0, -14, 96).Edge(0.7)), f.colour.Fade(0.7))
	f.Lamp(disc(104, 0, 2.4).Around(12).Turn(f.t/12).At(0, -14), f.colour, 2, 5)

	wing := func(s paint.Shape, eyeX, eyeY, eye float64) {
		s = twice(s, open)
		f.Halo(s, f.colour.Fade(0.3), 9)
		f.Fill(s.Grow(1.5), night)
		wash(f.Canvas, s, func(x, y, depth float64) paint.Colour {
			x = math.Abs(x) / open
			far := math.Hypot(x, y+14)
			silk := paper.Mix(f.colour, ramp(4, 58, far)).Mix(f.colour.Lit(0.3).Plus(rgb(0x140a3c)), ramp(55, 150, far))
			vein := math.Abs(math.Remainder(math.Atan2(y+14, x)+far/500, 0.2)) * far
			silk = silk.Lit(1 - 0.32*ramp(1.3, 0.2, vein) - 0.16*ramp(2.5, 0, math.Abs(depth-11)))
			return gold.Mix(rgb(0x5c2a6e), ramp(1.2, 2, depth)).Mix(silk, ramp(3.5, 6, depth))
		})
		f.Fill(twice(disc(eyeX, eyeY, eye+2), open), gold)
		f.Fill(twice(disc(eyeX, eyeY, eye), open), rgb(0x24123f))
		f.Lamp(twice(disc(eyeX, eyeY, eye*0.72).Minus(disc(eyeX-eye*0.4, eyeY-eye*0.25, eye*0.62)), open), f.colour, 2, 4)
	}
	tail := polygon(26, 50, 58, 46, 46, 78, 46, 104, 60, 134, 46, 128, 35, 104).Grow(5)
	wing(polygon(14, 2, 62, 4, 74, 24, 58, 48, 30, 52).Grow(14).Plus(tail), 50, 28, 10)
	wing(polygon(14, -24, 52, -58, 100, -78, 136, -78, 126, -50, 98, -12, 60, -6, 14, -12).Grow(11), 84, -40, 14)

	feeler := rod(0.9, 3, -46, 10, -64, 24, -80)
	for i := range 8 {
		k := float64(i)
		x, y, reach := 7+k*2.2, -57-k*3, 8-math.Abs(k-3)
		feeler = feeler.Plus(rod(0.6, x-reach, y-reach*0.9, x, y, x+reach, y+reach*0.2))
	}
	f.Lamp(twice(feeler, 1), gold, 3, 3)
	for i := range 6 {
		k := float64(5 - i)
		f.Plate(oval(0, -4+k*8, 11-k*1.2, 8), rgb(0xe9e2f7), 7)
	}
	f.Plate(spikes(14, 19, 15).At(0, -21), paper, 12)
	f.Plate(disc(0, -41, 9), paper, 8)
	f.Lamp(twice(oval(5.5, -42, 2.6, 3.6), 1), rgb(0xff3d7f), 5, 4)
	f.Lamp(disc(0, -20, 7.5).Minus(disc(0, -24, 6.5)), f.colour.Lit(0.7), 6, 5)
}
