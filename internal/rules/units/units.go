// Package units finds numbers that are so small that their unit must have been
// left out, as in Speed: 200, which is two pixels a second.
package units

import (
	"fmt"
	"reflect"

	"github.com/sortie-engine/sortie/ecs/fixed"
)

// A unit has the least size that anyone means, and says how to write one.
type unit struct {
	least, scale int64
	symbol, name string
}

var units = map[reflect.Type]unit{
	reflect.TypeFor[fixed.Length]():   {int64(fixed.Pixel / 100), int64(fixed.Pixel), " px", "fixed.Pixel"},
	reflect.TypeFor[fixed.Speed]():    {int64(10 * fixed.PixelPerSecond), int64(fixed.PixelPerSecond), " px/s", "fixed.PixelPerSecond"},
	reflect.TypeFor[fixed.Duration](): {int64(16 * fixed.Millisecond), int64(fixed.Second), " s", "fixed.Millisecond"},
	reflect.TypeFor[fixed.Angle]():    {int64(fixed.Degree / 100), int64(fixed.Degree), " degrees", "fixed.Degree"},
	reflect.TypeFor[fixed.Ratio]():    {int64(fixed.Percent/100) + 1, int64(fixed.Percent), "%", "fixed.Percent"},
}

// Check returns an error for the first number in a value that lacks its unit. It
// looks through structs and arrays, and passes over fields tagged units:"-".
func Check(name string, value any) error {
	return check(name, reflect.Indirect(reflect.ValueOf(value)))
}

func check(name string, v reflect.Value) error {
	switch t := v.Type(); {
	case t == reflect.TypeFor[fixed.Vec]() || t == reflect.TypeFor[fixed.Velocity]():
		// One side may be small, as it is in any direction near an axis.
		x, y := v.Field(0), v.Field(1)
		if max(x.Int(), -x.Int()) < max(y.Int(), -y.Int()) {
			return check(name+".Y", y)
		}
		return check(name+".X", x)
	case t.Kind() == reflect.Struct:
		for field, value := range v.Fields() {
			if field.Tag.Get("units") == "-" {
				continue
			}
			if err := check(join(name, field.Name), value); err != nil {
				return err
			}
		}
	case t.Kind() == reflect.Array:
		for i := range v.Len() {
			if err := check(fmt.Sprintf("%s[%d]", name, i), v.Index(i)); err != nil {
				return err
			}
		}
	default:
		if u, ok := units[t]; ok {
			return u.check(name, v.Int())
		}
	}
	return nil
}

func join(outer, field string) string {
	if outer == "" {
		return field
	}
	return outer + "." + field
}

func (u unit) check(name string, n int64) error {
	if n == 0 || max(n, -n) >= u.least {
		return nil
	}
	return fmt.Errorf("%s is %d, which is only %.2g%s: give it a unit, as in %d * %s", name, n, float64(n)/float64(u.scale), u.symbol, n, u.name)
}
