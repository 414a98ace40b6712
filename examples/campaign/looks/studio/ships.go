package main

import (
	"github.com/sortie-engine/sortie/examples/campaign/looks"
	"github.com/sortie-engine/sortie/examples/campaign/looks/studio/paint"
)

// drawShips gives each skin wings of its own, and paints all of it in its colour, flames too.
func drawShips() {
	wings := []paint.Shape{
		polygon(14, 4, -22, 30, -38, 31, -26, 4),
		polygon(-30, 4, -27, 29, 12, 31, 26, 25, -6, 18, -2, 4),
		polygon(40, 2, -34, 29, -34, 2),
		oval(-12, 0, 24, 31).Minus(oval(-38, 0, 16, 19)),
		polygon(-34, 4, -4, 31, 12, 31, -6, 4).Plus(polygon(30, 3, 18, 17, 12, 17, 14, 3)),
		rod(7, -30, 24, 16, 24).Plus(box(-10, 12, 18, 20, 0)),
	}
	sprite(looks.Ship.Looks, 1.5, func(f frame) {
		wing, body := wings[f.row].Pair(), hull(48, 0, 32, 6, 6, 11, -18, 11, -34, 5).Grow(0.5)
		f.Halo(wing.Plus(body), f.colour.Fade(0.55), 9)
		f.flame(-38, -7, -32, 10, f.colour)
		f.flame(-38, 7, -32, 10, f.colour)
		f.Plate(wing, f.colour.Lit(1.15), 2.5)
		f.Plate(box(-29, 7, 24, 11, 4).Pair(), steel, 4)
		f.Plate(body, f.colour.Mix(paint.White, 0.25), 4)
		f.Plate(oval(23, 0, 10, 4), rgb(0x10305c), 4)
		f.Lamp(oval(24, -1, 4.5, 0.9), ice, 1, 3)
	})
	sprite(looks.Pod, 2, func(f frame) {
		f.Halo(disc(0, 0, 15), ice.Fade(0.5), 10)
		f.Plate(disc(0, 0, 13), iron, 8)
		f.Plate(disc(0, 0, 15).Edge(6).Minus(box(16, 0, 14, 6, 0).Around(3)).Turn(f.t/3), chrome, 3)
		f.eye(0, 6, ice)
	})
}
