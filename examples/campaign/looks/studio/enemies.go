package main

import (
	"github.com/sortie-engine/sortie/examples/campaign/looks"
)

func drawEnemies() {
	sprite(looks.Dart, 2, dart)
	sprite(looks.Drone, 2, drone)
	sprite(looks.Gunship, 1.5, gunship)
	sprite(looks.Mine, 2, mine)
	sprite(looks.Turret, 2, turret)
	sprite(looks.Spinner, 1.5, spinner)
	sprite(looks.Lancer, 1.5, lancer)
	sprite(looks.Courier, 2, courier)
}

func dart(f frame) {
	f.flame(19, 0, 19, 7, ember)
	f.Plate(polygon(-14, 3, 14, 18, 27, 19, 15, 3).Pair(), crimson.Lit(1.15), 3)
	f.Stain(rod(1, 6, 10, 19, 16).Pair(), chrome)
	f.Plate(hull(-27, 0, -4, 6.5, 16, 6, 21, 3), steel.Lit(1.15), 6)
	f.Lamp(hull(-14, 0, -3, 2.4, 1, 0), amber, 3, 4)
	f.seam(rod(0.4, 8, -5, 8, 5))
}

func drone(f frame) {
	open := 0.025 * f.beat()
	f.Plate(polygon(2, 10, -8, 24, -20, 21, -29, 9, -17, 14, -8, 8).Turn(-open).Pair(), chrome, 3)
	f.Plate(polygon(6, 10, 18, 25, 27, 22, 21, 6).Turn(open).Pair(), steel, 3)
	f.Plate(disc(2, 0, 20), iron, 12)
	f.Plate(disc(2, 0, 21).Minus(disc(-9, 0, 14)).Minus(box(0, 0, 60, 2.5, 0)), copper, 8)
	f.seam(disc(-9, 0, 23).Edge(0.8).Within(disc(2, 0, 20)))
	f.eye(-7, 6.5, amber)
}

func gunship(f frame) {
	for _, y := range []float64{-24, 0, 24} {
		f.flame(56, y, 25, 10, ember)
	}
	f.Plate(rod(2.6, -54, 27, 0, 27).Pair(), steel, 3)
	f.Plate(box(-52, 27, 10, 8, 2).Pair(), iron, 3)
	f.Plate(polygon(-18, 8, 0, 30, 44, 30, 50, 8).Pair(), iron, 3)
	f.Plate(box(42, 24, 32, 15, 4).Pair().Plus(box(46, 0, 26, 16, 4)), steel, 7)
	f.Plate(polygon(-32, 24, -22, 35, 22, 40, 42, 36, 36, 22, -20, 18).Pair(), crimson, 5)
	f.Stain(rod(1.8, 16, 22, 22, 38).Plus(rod(1.8, 24, 22, 30, 37)).Pair(), chrome)
	f.Plate(hull(-62, 4, -44, 14, 10, 18, 42, 11), steel, 9)
	f.seam(rod(0.5, -22, -15, -22, 15).Plus(rod(0.5, 26, -13, 26, 13)))
	f.Plate(hull(-14, 5, -6, 10, 20, 9, 32, 3), crimson, 5)
	f.seam(box(0, 0, 2, 9, 0).Every(5).Within(box(10, 0, 24, 20, 0)))
	f.Plate(hull(-52, 2.5, -40, 8, -30, 7, -34, 0), soot, 2)
	f.Lamp(hull(-49, 1.5, -40, 5.5, -34, 5, -38, 0), amber, 5, 6)
}

func mine(f frame) {
	f.Gem(hull(12, 5, 29, 0).Around(8).Turn(f.t/8), chrome, 9)
	f.Plate(disc(0, 0, 18), iron.Lit(1.3), 16)
	f.Stain(box(15, 0, 6, 6, 0).Around(8).Turn(f.t/8).Within(disc(0, 0, 17)), amber)
	f.eye(0, 4+2*f.beat(), rgb(0xff3030))
}

func turret(f frame) {
	f.Gem(regular(8, 30).Turn(1.0/16), iron.Lit(1.4), 6)
	f.Plate(disc(24, 0, 1.8).Around(4).Turn(0.125), amber, 2)
	f.Plate(disc(0, 0, 20), soot, 2)
	f.Plate(box(-19, 5.5, 30, 6, 1.5).Pair(), chrome, 3)
	f.Plate(box(-32, 5.5, 6, 8.5, 1.5).Pair(), iron, 3)
	f.Plate(disc(1, 0, 17), crimson, 13)
	f.Stain(box(12, 0, 12, 4, 0), chrome)
	f.eye(-2, 5, amber)
}

func spinner(f frame) {
	for i := range 4 {
		turn := (f.t + float64(i)) / 4
		f.Gem(polygon(8, -10, 26, -14, 40, -2, 38, 16, 29, 3, 10, 8).Turn(turn), rgb(0x7d52b8), 9)
		f.Lamp(rod(0.9, 27, -10, 36, -1, 36, 7).Turn(turn), rgb(0xd9b3ff), 2, 4)
	}
	f.Plate(disc(0, 0, 18), steel, 7)
	f.seam(box(15, 0, 6, 1.2, 0).Around(8).Turn(-f.t / 8))
	f.eye(0, 7.5, amber)
}

func lancer(f frame) {
	f.flame(46, -9, 21, 8, ember)
	f.flame(46, 9, 21, 8, ember)
	f.Plate(polygon(4, 8, 32, 27, 52, 28, 38, 8).Pair(), rgb(0x8c2a5e), 4)
	f.Plate(box(36, 9, 24, 11, 3).Pair(), iron, 5)
	f.Lamp(rod(0.6+f.beat(), -42, 0, -4, 0), f.colour, 2, 8)
	f.Plate(polygon(-56, 5, -26, 13, 10, 15, 14, 5).Pair(), chrome, 4)
	f.Stain(box(0, 10, 3, 14, 0).Every(9).Within(box(-18, 10, 26, 14, 0)).Pair(), rgb(0x8c2a5e))
	f.Plate(hull(-10, 6, 2, 13, 28, 12, 42, 4), steel, 8)
	f.eye(10, 5.5, f.colour)
}

func courier(f frame) {
	gold := rgb(0xe8a923)
	f.flame(31, 0, 17, 9, amber)
	f.Halo(oval(0, 0, 30, 20), amber.Fade(0.35), 13)
	f.Plate(polygon(2, 10, 20, 26, 34, 25, 26, 8).Pair(), gold.Lit(0.8), 3)
	f.Plate(box(28, 0, 12, 14, 3), iron, 5)
	f.Plate(oval(-3, 0, 32, 19), gold, 15)
	f.Stain(box(-19, 0, 3, 34, 0).Plus(box(17, 0, 3, 34, 0)), chrome)
	f.Plate(regular(6, 12).At(-1, 0), soot, 2)
	f.Lamp(regular(6, 8.5).At(-1, 0), rgb(0x3df07c), 12-4*f.beat(), 8)
}
