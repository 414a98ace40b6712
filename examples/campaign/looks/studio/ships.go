package main

import (
	"github.com/sortie-engine/sortie/examples/campaign/looks"
	"github.com/sortie-engine/sortie/examples/campaign/looks/studio/paint"
)

func drawShips() {
	wings := []paint.Shape{
		polygon(8, 4, -18, 19, -29, 20, -21, 4),
		polygon(-24, 4, -20, 17, 6, 19, 14, 16, -6, 13, -4, 4),
		polygon(18, 3, -8, 11, -22, 20, -30, 18, -25, 3),
	}
	sprite(looks.Ship.Looks, 2, func(f frame) {
		f.flame(-30, -5, -24, 6, ice)
		f.flame(-30, 5, -24, 6, ice)
		f.Plate(rod(1.2, -6, 11, 17, 11).Pair(), steel, 1.2)
		f.Plate(wings[f.row%len(wings)].Pair(), f.colour, 2.5)
		f.Stain(rod(1.2, -12, 8, -20, 17).Pair(), paint.White)
		f.Plate(box(-22, 5, 20, 8, 3).Pair(), steel, 4)
		f.Plate(hull(36, 0, 24, 3.6, 4, 7, -14, 7, -26, 3).Grow(0.5), rgb(0xd5dcea), 6)
		f.Stain(hull(38, 0, 26, 5, 24, 0), f.colour)
		f.Plate(hull(-4, 0, -12, 2.2, -29, 1.4), f.colour, 2)
		f.Plate(oval(10, 0, 9.5, 3.6), rgb(0x10508c), 4)
		f.Lamp(oval(11, -1, 4.5, 0.9), ice, 1, 3)
	})
	sprite(looks.Pod, 2, func(f frame) {
		f.Halo(disc(0, 0, 15), ice.Fade(0.5), 10)
		f.Plate(disc(0, 0, 13), iron, 8)
		f.Plate(disc(0, 0, 15).Edge(6).Minus(box(16, 0, 14, 6, 0).Around(3)).Turn(f.t/3), chrome, 3)
		f.eye(0, 6, ice)
	})
}
