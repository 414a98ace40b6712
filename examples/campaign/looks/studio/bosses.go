package main

import (
	"github.com/sortie-engine/sortie/examples/campaign/looks"
	"github.com/sortie-engine/sortie/examples/campaign/looks/studio/paint"
)

// Each boss has a row for each phase, and opens or breaks further in each.
func drawBosses() {
	sprite(looks.Warden, 1.25, warden)
	sprite(looks.Geode, 1.25, geode)
	sprite(looks.Heart, 1, heart)
}

func warden(f frame) {
	for _, y := range []float64{-72, -26, 26, 72} {
		f.flame(122, y, 44, 19, ember)
	}
	f.Plate(hull(-50, 30, -20, 84, 84, 92, 112, 50), iron, 5)
	f.seam(box(0, 0, 3, 150, 0).Every(9).Within(box(40, 0, 110, 200, 0)))
	f.Plate(box(100, 72, 50, 30, 7).Plus(box(104, 26, 42, 30, 7)).Pair(), steel, 13)
	f.seam(box(0, 0, 1.6, 180, 0).Every(7).Within(box(112, 0, 20, 180, 0)))

	// The outriggers, with their guns.
	f.Plate(rod(3.5, -112, 82, -30, 82).Plus(rod(3.5, -98, 95, -30, 95)).Pair(), chrome, 4)
	f.Plate(box(-108, 82, 14, 11, 2).Plus(box(-94, 95, 14, 11, 2)).Pair(), iron, 4)
	outrigger := polygon(-76, 78, -56, 104, 40, 114, 104, 104, 84, 66, -46, 62)
	f.Plate(outrigger.Pair(), crimson, 9)
	f.Stain(rod(4, 44, 68, 58, 108).Plus(rod(4, 60, 68, 74, 106)).Within(outrigger).Pair(), chrome)
	f.Plate(polygon(-48, 78, -38, 96, 22, 101, 28, 76).Pair(), steel, 4)
	f.Lamp(box(0, 87, 7, 3, 1).Every(14).Within(box(-7, 87, 52, 20, 0)).Pair(), amber, 3, 5)

	// The hull, whose jaws part.
	gape := 7 * float64(f.row)
	f.Plate(hull(-96, 16, -40, 44, 60, 48, 100, 22), iron.Lit(1.2), 8)
	f.Lamp(rod(2+float64(f.row)+f.beat(), -104, 0, -30, 0), f.colour, 5, 16)
	f.Plate(polygon(-140, 9, -104, 34, -40, 50, -6, 44, -40, 24, -58, 7).At(0, gape).Pair(), steel.Lit(1.15), 10)
	f.Plate(polygon(-116, 19, -98, 30, -44, 43, -56, 24).At(0, gape).Pair(), crimson, 4)
	f.Plate(polygon(10, 38, 30, 54, 76, 50, 96, 14, 44, 12, 36, 28).Pair(), steel, 7)
	f.seam(rod(0.7, 56, 14, 62, 50).Plus(rod(0.7, 76, 15, 72, 48)).Pair())
	f.Plate(hull(34, 7, 52, 13, 98, 7, 118, 0), crimson, 7)
	f.Gem(regular(8, 42).Turn(1.0/16).At(-4, 0), steel, 8)
	f.Plate(disc(0, 0, 27).Edge(8).Minus(box(27, 0, 14, 4, 0).Around(6)).Turn(f.t/6).At(-4, 0), copper, 4)
	f.eye(-4, 14+2*float64(f.row), f.colour)
	f.crack(1, 7*f.row, 100)
}

// crack burns n cracks into what is there, within r of the centre.
func (f frame) crack(seed, n int, r float64) {
	roll := dice(seed)
	for range n {
		x, y := roll(0.45, 0.9)*r, 0.0
		line := []float64{x, y}
		for range 3 {
			x, y = x+roll(-10, 10), y+roll(4, 10)
			line = append(line, x, y)
		}
		fire := ember.Mix(amber, f.beat())
		f.Near(rod(0.6, line...).Turn(roll(0, 1)), 9, func(_, _, d float64, under paint.Colour) paint.Colour {
			return under.Lit(ramp(-3, 9, d)).Mix(fire.Fade(under[3]), ramp(1.6, -0.6, d))
		})
	}
}

func geode(f frame) {
	f.Halo(disc(0, 0, 100), f.colour.Fade(0.3+0.1*f.beat()), 50)
	roll := dice(4)
	for ring, n := range []int{11, 9} {
		for i := range n {
			reach, wide := roll(122, 144)-30*float64(ring), roll(15, 21)
			turn := (float64(i) + roll(-0.15, 0.15) + 0.5*float64(ring)) / float64(n)
			tint := f.colour.Mix(rgb(0x3fd0e0), roll(0, 0.55)).Lit(0.62 + 0.3*float64(ring))
			f.Gem(hull(30, wide*0.5, reach-30, wide, reach, 0).Turn(turn), tint, 30)
			f.Halo(rod(0.1, 70, 0, reach-26, 0).Turn(turn), paint.White.Fade(0.5*chance(i, int(4*f.t))), 4)
		}
	}
	f.Gem(regular(10, 66), rgb(0x241a48), 12)
	f.Lamp(regular(6, 36+3*float64(f.row)), f.colour, 46-10*f.beat(), 34)
	f.Fill(oval(-5, 0, 5, 21), rgb(0x1a0a30))
	for i := range 6 { // the shell, which falls away
		if f.row == 2 && i%2 == 0 {
			continue
		}
		shell := polygon(27, -13, 58, -31, 76, -6, 72, 18, 56, 30, 27, 13).At(11*float64(f.row), 0)
		f.Gem(shell.Turn(float64(i)/6+1.0/12), rgb(0x5b5878).Lit(0.9+0.3*chance(i, 2)), 11)
	}
}

func heart(f frame) {
	f.Plate(box(140, 0, 34, 22, 3).Around(16).Turn(f.t/16), steel, 5)
	f.Plate(disc(0, 0, 128).Edge(30), iron.Lit(1.25), 8)
	f.seam(box(128, 0, 28, 1.6, 0).Around(16).Turn(f.t/16 + 1.0/32))
	f.Lamp(box(128, 0, 4, 20, 2).Around(16).Turn(f.t/16), f.colour.Lit(0.9), 4, 7)
	f.Plate(disc(0, 0, 113), soot, 4)
	f.Halo(disc(0, 0, 56), f.colour.Fade(0.5+0.25*f.beat()), 60)
	f.Plate(rod(4, 50, 9, 112, 9).Pair().Around(8).Turn(1.0/16), copper, 4)
	f.Plate(disc(0, 0, 90).Edge(12).Plus(box(100, 0, 12, 10, 1).Around(24)).Turn(-f.t/24), steel, 4)
	f.Plate(disc(0, 0, 58), soot, 6)
	f.Lamp(disc(0, 0, 40+4*f.beat()+3*float64(f.row)), f.colour, 44, 26)
	f.Fill(disc(0, 0, 28).Edge(3).Minus(box(28, 0, 10, 9, 0).Around(3)).Turn(f.t/3), f.colour.Lit(0.45))

	// Four shields, which draw back.
	back := 17 * float64(f.row)
	for i := range 4 {
		turn := float64(i)/4 + 0.125
		f.Plate(hull(26, 15, 62, 47, 96, 34, 112, 12).At(back, 0).Turn(turn), chrome.Lit(0.8), 9)
		f.Plate(hull(48, 8, 68, 27, 90, 20, 98, 6).At(back, 0).Turn(turn), crimson, 5)
		f.Lamp(rod(1.6, 62, 0, 86, 0).At(back, 0).Turn(turn), amber, 3, 5)
	}
	f.crack(3, 9*max(f.row-1, 0), 150)
}
