package paint

import (
	"cmp"
	"image"
	"image/color"
	"maps"
	"slices"
)

// Sheet lays canvases of one size out in rows, in 256 colours: a third of the bytes.
func Sheet(rows [][]*Canvas) *image.Paletted {
	width, height := rows[0][0].width, rows[0][0].height
	full := image.NewRGBA(image.Rect(0, 0, width*len(rows[0]), height*len(rows)))
	counts := map[ink]int{}
	for r, row := range rows {
		for f, c := range row {
			for i, p := range c.pixels {
				k := inkOf(p)
				counts[k]++
				full.SetRGBA(f*width+i%width, r*height+i/width, color.RGBA{k[0], k[1], k[2], k[3]})
			}
		}
	}
	palette, index := reduce(counts)
	sheet := image.NewPaletted(full.Rect, palette)
	for i := range sheet.Pix {
		sheet.Pix[i] = index[ink(full.Pix[4*i:])]
	}
	return sheet
}

// An ink is a Colour in bytes.
type ink [4]uint8

func inkOf(c Colour) (k ink) {
	for i := range k {
		k[i] = uint8(min(Clamp(c[i]), Clamp(c[3]))*255 + 0.5)
	}
	return k
}

// A group is the inks that one colour of the palette stands for.
type group struct {
	inks    []ink
	mean    [4]float64
	widest  int     // the channel in which they differ most
	scatter float64 // by how much
}

// reduce splits the most scattered group of inks in two, until there are enough.
func reduce(counts map[ink]int) (color.Palette, map[ink]uint8) {
	delete(counts, ink{}) // clear stays exactly clear, as entry 0
	all := slices.SortedFunc(maps.Keys(counts), func(a, b ink) int { return slices.Compare(a[:], b[:]) })
	groups := []group{gather(all, counts)}
	for len(groups) < 255 {
		slices.SortStableFunc(groups, func(a, b group) int { return cmp.Compare(b.scatter, a.scatter) })
		g := groups[0]
		if len(g.inks) < 2 {
			break
		}
		var low, high []ink
		for _, k := range g.inks {
			if float64(k[g.widest]) < g.mean[g.widest] {
				low = append(low, k)
			} else {
				high = append(high, k)
			}
		}
		groups = append(groups[1:], gather(low, counts), gather(high, counts))
	}
	palette, index := color.Palette{color.RGBA{}}, map[ink]uint8{}
	for _, g := range groups {
		for _, k := range g.inks {
			index[k] = uint8(len(palette))
		}
		m := g.mean
		palette = append(palette, color.RGBA{uint8(m[0] + 0.5), uint8(m[1] + 0.5), uint8(m[2] + 0.5), uint8(m[3] + 0.5)})
	}
	return palette, index
}

func gather(inks []ink, counts map[ink]int) group {
	g := group{inks: inks}
	var n float64
	var sums, squares [4]float64
	for _, k := range inks {
		weight := float64(min(counts[k], 200)) // or a plain sky would take every colour from its stars
		n += weight
		for i, v := range k {
			sums[i] += weight * float64(v)
			squares[i] += weight * float64(v) * float64(v)
		}
	}
	for i := range sums {
		g.mean[i] = sums[i] / n
		if scatter := squares[i] - sums[i]*g.mean[i]; scatter > g.scatter {
			g.widest, g.scatter = i, scatter
		}
	}
	return g
}
