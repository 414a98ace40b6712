package main

import (
	"github.com/sortie-engine/sortie/examples/campaign/looks"
	"github.com/sortie-engine/sortie/examples/campaign/looks/studio/paint"
)

// drawPickUps gives each a sign and no letter, since a phone turns the field on its side.
func drawPickUps() {
	chevron := rod(2.2, -4, -9, 4, 0, -4, 9)
	signs := []paint.Shape{
		rod(2.8, -9, 5.5, 9, 5.5).Pair(),                                                  // standard
		rod(2, -11, 0, 12, 0).Plus(rod(2, -11, 0, 8, 10).Pair()),                          // spread
		rod(1.6, -13, 0, 13, 0).Plus(hull(-9, 0, -5, 11, -1, 0)),                          // laser
		disc(0, 0, 8.5).Edge(2.6).Plus(rod(1.4, 5, 0, 13, 0).Around(4)),                   // homing
		chevron.At(-5, 0).Plus(chevron.At(6, 0)),                                          // speed
		disc(0, 0, 5.5).Plus(disc(0, 0, 11).Edge(3).Minus(box(11, 0, 8, 5, 0).Around(3))), // pod
		disc(0, 0, 6).Plus(hull(3, 3.4, 14.5, 0).Around(8)),                               // bomb
		box(0, 0, 22, 7.5, 1).Plus(box(0, 0, 7.5, 22, 1)),                                 // repair
	}
	sprite(looks.PickUps, 1.5, func(f frame) {
		badge := box(0, 0, 46, 46, 12)
		f.Halo(badge, f.colour.Fade(0.45+0.3*f.beat()), 12)
		f.Plate(badge, rgb(0x0b3524), 8)
		f.Lamp(badge.Grow(-2).Edge(3.4), f.colour, 3.6-f.beat(), 3)
		f.Halo(signs[f.row], f.colour.Fade(0.4), 5)
		f.Fill(signs[f.row], rgb(0xf0fff4))
	})
}
