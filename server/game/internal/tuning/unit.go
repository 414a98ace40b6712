package tuning

import (
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/sortie-engine/sortie/ecs/fixed"
)

// A unit says how a field's integers are written in the file.
type unit struct {
	shape    shape
	symbol   string
	scale    int64 // integers to one of the file's units
	min, max int64
}

type shape int

const (
	fraction shape = iota
	whole
	boolean
	pair
)

func scaled[T ~int64](s shape, symbol string, scale T, low, high int64) unit {
	return unit{s, symbol, int64(scale), low * int64(scale), high * int64(scale)}
}

// units has the widest range of each type, in which the simulation's products
// stay within 64 bits.
var units = map[reflect.Type]unit{
	reflect.TypeFor[fixed.Length]():   scaled(fraction, "px", fixed.Pixel, -500_000, 500_000),
	reflect.TypeFor[fixed.Vec]():      scaled(pair, "px", fixed.Pixel, -500_000, 500_000),
	reflect.TypeFor[fixed.Speed]():    scaled(fraction, "px/s", fixed.PixelPerSecond, -1_000_000, 1_000_000),
	reflect.TypeFor[fixed.Duration](): scaled(fraction, "s", fixed.Second, 0, 86_400),
	reflect.TypeFor[fixed.Angle]():    scaled(fraction, "degrees", fixed.Degree, -36_000, 36_000),
	reflect.TypeFor[fixed.Ratio]():    scaled(fraction, "", fixed.One, -1000, 1000),
}

func unitOf(field reflect.StructField, option string) (unit, error) {
	const billion = 1_000_000_000
	u, known := units[field.Type]
	switch zero := reflect.Zero(field.Type); {
	case option == "radians" && field.Type == reflect.TypeFor[fixed.Angle]():
		u = scaled(fraction, "radians", fixed.Radian, -600, 600)
	case option != "":
		return u, fmt.Errorf("the tune tag has the unknown option %q", option)
	case known:
	case zero.Kind() == reflect.Bool:
		u = unit{boolean, "", 1, 0, 1}
	case zero.CanInt():
		most := int64(1)<<(min(field.Type.Bits(), 32)-1) - 1
		u = unit{whole, "", 1, max(-most-1, -billion), min(most, billion)}
	case zero.CanUint():
		u = unit{whole, "", 1, 0, min(int64(1)<<min(field.Type.Bits(), 32)-1, billion)}
	default:
		return u, fmt.Errorf("a %v cannot be tuned: use an integer, a bool or a unit of package fixed", field.Type)
	}
	var err error
	if u.min, err = u.bound(field.Tag, "min", u.min); err == nil {
		u.max, err = u.bound(field.Tag, "max", u.max)
	}
	return u, err
}

func (u unit) bound(tag reflect.StructTag, name string, otherwise int64) (int64, error) {
	text, ok := tag.Lookup(name)
	if !ok {
		return otherwise, nil
	}
	f, err := strconv.ParseFloat(text, 64)
	n, ok := u.fromFile(f)
	if err != nil || !ok {
		return 0, fmt.Errorf("the %s tag is %q, and must be %s", name, text, u.allowed())
	}
	return n, nil
}

// fromFile converts a number of the file, and reports whether it is allowed.
// One product and one rounding give the same bits on every CPU.
func (u unit) fromFile(f float64) (int64, bool) {
	n := math.Round(f * float64(u.scale))
	if n >= float64(u.min) && n <= float64(u.max) && (u.shape != whole || n == f) {
		return int64(n), true
	}
	return 0, false
}

// decimal returns the shortest decimal that reads back as n.
func (u unit) decimal(n int64) string {
	f := float64(n) / float64(u.scale)
	for digits := range 12 {
		text := strconv.FormatFloat(f, 'f', digits, 64)
		if back, _ := strconv.ParseFloat(text, 64); math.Round(back*float64(u.scale)) == float64(n) {
			return text
		}
	}
	return strconv.FormatFloat(f, 'f', -1, 64)
}

func (u unit) count() int {
	if u.shape == pair {
		return 2
	}
	return 1
}

// allowed describes the values of the unit, to follow "must be".
func (u unit) allowed() string {
	span := strings.TrimSpace(u.decimal(u.min) + " to " + u.decimal(u.max) + " " + u.symbol)
	switch u.shape {
	case boolean:
		return "true or false"
	case whole:
		return "a whole number, " + span
	case pair:
		return "[x, y], each " + span
	default:
		return span
	}
}
