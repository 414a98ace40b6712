package main

import (
	"github.com/sortie-engine/sortie/examples/campaign/looks/studio/paint"
	"github.com/sortie-engine/sortie/examples/horde/looks"
)

func drawShips() {
	var skins []tag
	for _, look := range looks.Ship.Looks {
		skins = append(skins, tag{look.Clip, 84, 3, 50, func(f frame) { ship(f, rgb(look.Color)) }})
	}
	sheet("ships", 126, skins...)
	sheet("shots", 96,
		tag{"bolt", 64, 1, 100, func(f frame) { f.Lamp(hull(16, 0, 11, 4, -22, 0), ice, 3, 8) }},
		tag{"rail", 88, 1, 100, func(f frame) { f.Lamp(hull(34, 0, 22, 3.6, -36, 0), rgb(0xa08cff), 2.6, 8) }},
		tag{"acid", 56, 4, 70, acid},
		tag{"blade", 64, 6, 25, blade},
	)
}

func ship(f frame, colour paint.Colour) {
	f.Halo(disc(0, 0, 20), colour.Fade(0.45), 20)
	f.Lamp(hull(-19, 3.5, -25, 3.2, -36-3*f.swing(0), 0).At(0, 8).Pair(), ice, 2.6, 4)
	f.Plate(rod(2, 4, 6, 31, 6).Pair(), steel, 2)
	f.Plate(box(-15, 8, 14, 9, 3).Pair(), steel, 4)
	f.Plate(polygon(22, 13, 8, 22, -10, 23, -19, 15, -8, 8, 6, 9).Pair(), colour, 4)
	f.Stain(rod(1.2, 6, 18, -8, 19).Pair(), paint.White)
	f.Plate(hull(22, 0, 14, 8, -2, 12, -15, 7, -17, 0).Grow(1), rgb(0xd5dcea), 8)
	f.Plate(oval(4, 0, 9, 5.5), rgb(0x10508c), 5)
	f.Lamp(oval(5, -1.5, 4, 1.2), ice, 1, 3)
}

func acid(f frame) {
	wobble := 1.2 * f.swing(0)
	f.Fill(disc(0, 0, 15), soot.Fade(0.7))
	f.Lamp(oval(0, 0, 11.5+wobble, 11.5-wobble), venom, 10, 14)
}

func blade(f frame) {
	f.Halo(disc(0, 0, 20), ice.Fade(0.5), 11)
	f.Plate(polygon(8, -6, 25, 6, 8, 7).Around(5).Turn(f.t/5), chrome, 3)
	f.Plate(disc(0, 0, 11), steel, 5)
	f.Lamp(disc(0, 0, 4), ice, 4, 5)
}
