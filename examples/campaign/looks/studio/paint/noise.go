package paint

import "math"

// Chance returns a number from 0 to 1 that depends only on its arguments.
func Chance(x, y int) float64 {
	h := uint32(x)*0x8da6b343 + uint32(y)*0xd8163841 + 0x9e3779b9
	h = (h ^ h>>15) * 0x85ebca6b
	h = (h ^ h>>13) * 0xc2b2ae35
	return float64(h^h>>16) / (1 << 32)
}

// Clouds is smooth noise from 0 to 1 with features of size 1 and finer, which
// repeats as x grows by period.
func Clouds(x, y float64, period, octaves int) float64 {
	sum, total, weight := 0.0, 0.0, 1.0
	for range octaves {
		sum += weight * noise(x, y, period)
		total += weight
		x, y, period, weight = 2*x+0.37, 2*y+17.3, 2*period, weight/2
	}
	return sum / total
}

func noise(x, y float64, period int) float64 {
	fx, fy := math.Floor(x), math.Floor(y)
	left, top := (int(fx)%period+period)%period, int(fy)
	u, v := Ramp(0, 1, x-fx), Ramp(0, 1, y-fy)
	row := func(y int) float64 { return Chance(left, y)*(1-u) + Chance((left+1)%period, y)*u }
	return row(top)*(1-v) + row(top+1)*v
}
