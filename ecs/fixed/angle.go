package fixed

// An Angle is counted in 1/2²⁰ of a degree. As a direction, zero points right
// and angles grow clockwise on the screen, since y grows downwards.
type Angle int64

// Common angles. A degree is exact, and a radian good to seven digits.
const (
	Degree Angle = 1 << 20
	Radian Angle = 60_078_980
	Turn         = 360 * Degree
)

// The four directions.
const (
	Right Angle = 0
	Down        = 90 * Degree
	Left        = 180 * Degree
	Up          = 270 * Degree
)

// Over returns the angle turned in time d at a rate of a per second.
func (a Angle) Over(d Duration) Angle { return a * Angle(d) / Angle(Second) }

// Normal returns the same direction in [0, Turn).
func (a Angle) Normal() Angle {
	a %= Turn
	return a + Turn&(a>>63)
}

// Sin returns the sine of a, to within four millionths.
func (a Angle) Sin() Ratio {
	normal := uint64(a.Normal())
	return sine(normal/uint64(sineStep), normal%uint64(sineStep))
}

// sine returns that of i steps and a part of one, up to a turn and a quarter.
func sine(i, part uint64) Ratio {
	to, from := int64(sines[i+1]), int64(sines[i])
	return Ratio((from*int64(sineStep) + (to-from)*int64(part)) / int64(sineStep))
}

// Cos returns the cosine of a, to within four millionths.
func (a Angle) Cos() Ratio { return (a + Down).Sin() }

// Vec returns the vector of length l in direction a.
func (a Angle) Vec(l Length) Vec { return Vec{Scale(l, a.Cos()), Scale(l, a.Sin())} }

// Velocity returns the velocity of speed s in direction a.
func (a Angle) Velocity(s Speed) Velocity {
	normal := uint64(a)
	if normal >= uint64(Turn) {
		normal = uint64(a.Normal())
	}
	i, part := normal/uint64(sineStep), normal%uint64(sineStep)
	return Velocity{Scale(s, sine(i+uint64(Down/sineStep), part)), Scale(s, sine(i, part))}
}

// Angle returns the direction of v, in [0, Turn). That of the zero vector is Right.
func (v Vec) Angle() Angle {
	x, y := max(v.X, -v.X), max(v.Y, -v.Y)
	for x|y >= 1<<40 { // keeps the products below within 64 bits
		x, y = x/2, y/2
	}
	var a Angle
	switch {
	case y == 0:
		a = Right
	case x == 0:
		a = Down
	default:
		for step := 64 * Degree; step > 0; step /= 2 {
			if b := a + step; b < Down && x*Length(b.Sin()) <= y*Length(b.Cos()) {
				a = b
			}
		}
	}
	if v.X < 0 {
		a = Left - a
	}
	if v.Y < 0 {
		a = -a
	}
	return a.Normal()
}

const sineStep = Degree / 4

// sines holds the sine at every sineStep of a turn and a quarter, both ends included.
var sines = func() (table [(Turn+Down)/sineStep + 1]int32) {
	const (
		quarter = int64(Down / sineStep)
		unit    = 1 << 30
		halfPi  = 1_686_629_713 // in units
	)
	for i := range quarter + 1 {
		x := halfPi * i / quarter
		var sum int64
		for term, n := x, int64(2); term != 0; n += 2 { // the Taylor series
			sum += term
			term = -term * x / unit * x / unit / (n * (n + 1))
		}
		sine := int32((sum*int64(One) + unit/2) / unit)
		table[i], table[2*quarter-i] = sine, sine
		table[2*quarter+i], table[4*quarter-i] = -sine, -sine
		table[4*quarter+i] = sine
	}
	return table
}()
