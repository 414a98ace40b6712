package main

import "github.com/sortie-engine/sortie/examples/campaign/looks/studio/paint"

// Every bug runs to the left.
func drawBugs() {
	sheet("small", 96,
		tag{"mite", 52, 6, 55, mite},
		tag{"skitter", 64, 6, 35, skitter},
		tag{"spitter", 80, 6, 80, spitter},
	)
	sheet("large", 256,
		tag{"brute", 132, 6, 110, func(f frame) { brute(f, rgb(0x8e2440), rgb(0xff5a3c)) }},
		tag{"brute-charge", 132, 6, 40, func(f frame) { brute(f, rgb(0xf0452e), rgb(0xffe07a)) }},
		tag{"queen", 270, 6, 110, func(f frame) { queen(f, rgb(0x7a35b0), venom) }},
		tag{"queen-rage", 270, 6, 70, func(f frame) { queen(f, rgb(0xc22a6e), amber) }},
	)
}

// legs draws three pairs about x, which step in two sets of three as an insect's do.
func (f frame) legs(x, reach, thick float64, colour paint.Colour) {
	for i, lean := range []float64{-0.62, 0.05, 0.68} {
		for j, side := range []float64{-1, 1} {
			hip := x + lean*reach*0.3
			foot := x + reach*(lean+0.2*f.swing(float64(i+j)/2))
			knee := (hip+foot)/2 - reach*0.12
			f.Plate(rod(thick*0.6, knee, side*reach*0.66, foot, side*reach), colour.Lit(1.25), thick)
			f.Plate(rod(thick, hip, 0, knee, side*reach*0.66), colour, thick)
		}
	}
}

// jaws opens and closes a pair of sickles in front of x.
func (f frame) jaws(x, size float64, colour paint.Colour) {
	sickle := polygon(0, 0.15, 0, 0.6, -0.55, 0.68, -1.1, 0.12, -0.5, 0.33).Times(size)
	f.Plate(sickle.Turn(0.025*f.swing(0)).Pair().At(x, 0), colour, size/5)
}

func mite(f frame) {
	shell := rgb(0xe8532a)
	f.legs(-1, 18, 1.5, rgb(0x9a4630))
	f.jaws(-13, 8, rgb(0xf5d9b0))
	f.Plate(oval(-10, 0, 6, 6.5), rgb(0x6a2420), 5)
	f.Plate(oval(5, 0, 13, 10.5), shell, 9)
	f.Stain(rod(0.5, -6, 0, 18, 0), soot)
	f.Stain(oval(6, 5, 4.5, 2).Pair(), amber)
	f.Lamp(disc(-12.5, 3, 1.4).Pair(), amber, 1.4, 3)
}

func skitter(f frame) {
	shell := rgb(0xf2c230)
	f.legs(-3, 26, 1.3, rgb(0xb08a3a))
	f.jaws(-16, 11, paint.White)
	f.Plate(hull(0, 3, 8, 8, 16, 6, 29, 0).Turn(0.012*f.swing(0)), shell, 6)
	f.Stain(box(0, 0, 2.6, 20, 0).Every(6).Within(box(15, 0, 22, 20, 0)), soot)
	f.Plate(oval(-4, 0, 8, 6), shell.Lit(0.8), 5)
	f.Plate(hull(-20, 0, -15, 5.5, -10, 3), shell, 4)
	f.Lamp(disc(-15.5, 3, 1.5).Pair(), rgb(0xff3d3d), 3, 3)
}

func spitter(f frame) {
	shell, sac := rgb(0x2f7a55), 15+f.swing(0)
	f.legs(-6, 28, 2, rgb(0x3f7058))
	f.Halo(disc(13, 0, sac), venom.Fade(0.45), 10)
	f.Plate(disc(13, 0, sac), venom.Lit(0.85), 14)
	f.Lamp(disc(13, 0, 5), venom, 7, 9)
	f.Plate(rod(1.1, -2, 0, 8, 10, 20, 12).Pair(), shell, 1.2)
	f.Plate(rod(3, -31, 0, -14, 0), rgb(0x9ac79a), 3)
	f.Plate(oval(-9, 0, 13, 11), shell, 9)
	f.Lamp(disc(-31, 0, 2.2), venom, 2.5, 5)
	f.Lamp(disc(-16, 5, 1.8).Pair(), amber, 2, 3)
}

func brute(f frame, shell, glow paint.Colour) {
	f.legs(4, 47, 4.6, rgb(0x5a3540))
	f.jaws(-30, 30, rgb(0xe8d5b5))
	f.Plate(oval(-25, 0, 14, 17), shell.Lit(0.6), 11)
	f.Lamp(oval(12, 0, 33, 25), glow, 60, 8)
	for i, half := range []float64{21, 29, 33, 30} {
		x := 33 - 13*float64(i)
		f.Plate(polygon(x-4, half-6, x+13, half+7, x+7, half-9).Pair(), rgb(0xe8d5b5), 3)
		f.Plate(oval(x, 0, 15, half).Minus(box(x, 0, 40, 3, 0)), shell, 10)
	}
	f.Lamp(oval(-32, 7, 3, 2).Pair(), glow, 2, 6)
}

func queen(f frame, shell, glow paint.Colour) {
	bone, swell := rgb(0xe8d5c5), 1.5*f.swing(0)
	f.legs(-22, 106, 6.5, shell.Mix(soot, 0.45))
	f.Halo(oval(56, 0, 58, 44), glow.Fade(0.5), 18)
	f.Plate(oval(56, 0, 60+swell, 45+swell), glow.Lit(0.75), 36)
	for i, half := range []float64{26, 40, 47, 44} {
		x := 102 - 24*float64(i)
		f.Plate(oval(x-8, 0, 19, half).Minus(oval(x-22, 0, 17, half)), shell, 7)
		f.Lamp(disc(x-15, half*0.45, 3.5).Pair(), glow, 3, 8)
	}
	f.Plate(hull(0, 7, 100, 3, 128, 0), shell.Lit(1.15), 6)
	f.Plate(oval(-14, 0, 34, 32), shell, 22)
	f.jaws(-72, 46, bone)
	f.Plate(polygon(-62, 14, -34, 52, -38, 26, -8, 38, -26, 14, 4, 0, -62, 0).Pair(), bone.Mix(shell, 0.35), 6)
	f.Plate(hull(-86, 5, -72, 20, -48, 22, -32, 0), shell.Lit(1.15), 14)
	f.Lamp(oval(-72, 10, 5, 3).Plus(disc(-60, 14, 2.6)).Pair(), glow, 2.5, 8)
}
