package fixed

import (
	"strconv"
	"strings"
)

// String returns d as in "1.5s".
func (d Duration) String() string { return show(d, Second, 4, "s") }

// String returns s as in "240px/s".
func (s Speed) String() string { return show(s, PixelPerSecond, 2, "px/s") }

// String returns l as in "12.5px".
func (l Length) String() string { return show(l, Pixel, 6, "px") }

// String returns r as in "65%".
func (r Ratio) String() string { return show(r, Percent, 4, "%") }

// String returns a as in "90°".
func (a Angle) String() string { return show(a, Degree, 7, "°") }

// show writes n in units, with enough decimals to tell it from its neighbours.
func show[T ~int64](n, unit T, decimals int, symbol string) string {
	text := strconv.FormatFloat(float64(n)/float64(unit), 'f', decimals, 64)
	return strings.TrimSuffix(strings.TrimRight(text, "0"), ".") + symbol
}
