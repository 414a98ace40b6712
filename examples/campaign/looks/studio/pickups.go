package main

import (
	"github.com/sortie-engine/sortie/examples/campaign/looks"
	"github.com/sortie-engine/sortie/examples/campaign/looks/studio/paint"
)

// drawPickUps gives each a badge with a sign and no letter, since a phone turns the field on its side.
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
	badges := []paint.Shape{
		box(0, 0, 66, 66, 8),
		hull(-44, 0, 26, 38, 34, 0).Grow(3),
		hull(44, 0, 0, 40, -44, 0).Grow(2),
		disc(0, 0, 37),
		hull(44, 0, 14, 30, -42, 30, -28, 0).Grow(2),
		regular(6, 40),
		disc(0, 0, 27).Plus(hull(20, 13, 47, 0).Around(8)),
		box(0, 0, 80, 36, 5).Plus(box(0, 0, 36, 80, 5)),
	}
	sprite(looks.PickUps, 1, func(f frame) {
		badge := badges[f.row]
		f.Halo(badge, f.colour.Fade(0.3+0.4*f.beat()), 10)
		f.Fill(badge, paint.White)
		f.Fill(badge.Grow(-3), f.colour)
		f.Fill(signs[f.row].Times(1.7).Grow(0.6), rgb(0x0a1226))
	})
}
