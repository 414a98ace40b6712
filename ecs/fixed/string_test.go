package fixed_test

import (
	"fmt"
	"testing"

	"github.com/sortie-engine/sortie/ecs/fixed"
)

func TestUnitsPrintReadably(t *testing.T) {
	for want, value := range map[string]any{
		"0s": fixed.Duration(0), "1.5s": 1500 * fixed.Millisecond, "0.0167s": fixed.Second / 60, "-100s": -100 * fixed.Second,
		"240px/s": 240 * fixed.PixelPerSecond, "0.01px/s": fixed.Speed(1), "0.000002px": fixed.Length(1),
		"65%": 65 * fixed.Percent, "90°": fixed.Down, "0.000001°": fixed.Angle(1),
		"{960px -540px}": fixed.Pixels(960, -540),
	} {
		if got := fmt.Sprint(value); got != want {
			t.Errorf("%d prints as %s, want %s", value, got, want)
		}
	}
}
