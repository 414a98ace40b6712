package paint

// A Colour is red, green, blue and opacity from 0 to 1, the first three already
// multiplied by the last.
type Colour [4]float64

// White and Black are opaque.
var (
	White = RGB(0xffffff)
	Black = RGB(0)
)

// RGB returns the opaque colour 0xRRGGBB.
func RGB(c uint32) Colour {
	return Colour{float64(c>>16&255) / 255, float64(c>>8&255) / 255, float64(c&255) / 255, 1}
}

// Mix goes the share t of the way to another colour.
func (c Colour) Mix(to Colour, t float64) Colour {
	t = Clamp(t)
	for i := range c {
		c[i] += (to[i] - c[i]) * t
	}
	return c
}

// Fade keeps the share k of the opacity.
func (c Colour) Fade(k float64) Colour { return Colour{}.Mix(c, k) }

// Lit multiplies the brightness.
func (c Colour) Lit(k float64) Colour { return Colour{c[0] * k, c[1] * k, c[2] * k, c[3]} }

// Plus adds the light of another colour.
func (c Colour) Plus(o Colour) Colour { return Colour{c[0] + o[0], c[1] + o[1], c[2] + o[2], c[3]} }

// Over lays the colour on another.
func (c Colour) Over(under Colour) Colour {
	for i := range under {
		under[i] = c[i] + under[i]*(1-c[3])
	}
	return under
}

// Clamp keeps t from 0 to 1.
func Clamp(t float64) float64 { return min(max(t, 0), 1) }

// Ramp rises smoothly from 0 to 1 as x goes from one value to another.
func Ramp(from, to, x float64) float64 {
	t := Clamp((x - from) / (to - from))
	return t * t * (3 - 2*t)
}
