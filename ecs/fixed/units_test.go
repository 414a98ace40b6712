package fixed

import "testing"

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestLengthIsSpeedTimesTime(t *testing.T) {
	equal(t, "1 px/s over 1 s", PixelPerSecond.Over(Second), Pixel)
	equal(t, "three ticks at 200 px/s", 3*(200*PixelPerSecond).Over(Second/60), 10*Pixel)
	equal(t, "a velocity over 500 ms", Velocity{-80 * PixelPerSecond, 2 * PixelPerSecond}.Over(500*Millisecond), Pixels(-40, 1))
	equal(t, "pixels", (Pixel * 5 / 2).Pixels(), 2.5)
	equal(t, "seconds", (250 * Millisecond).Seconds(), 0.25)
}

func TestCooldownCarriesItsRemainder(t *testing.T) {
	for delta := Duration(50); delta <= 200; delta++ {
		var left Duration
		fired := 0
		for range 1800 {
			if left.Cooldown(delta, 300*Millisecond, true) {
				fired++
			}
		}
		equal(t, "shots in 1,800 ticks", fired, int(delta))
	}
}

func TestCooldownSavesNothingUp(t *testing.T) {
	left := Duration(150)
	for range 100 {
		equal(t, "firing unwanted", left.Cooldown(100, Second, false), false)
	}
	equal(t, "firing when wanted", left.Cooldown(100, Second, true), true)
	equal(t, "the time left", left, Second)
}

func TestScaleTreatsBothSignsAlike(t *testing.T) {
	equal(t, "half of 7", Scale(7, 50*Percent), 3)
	equal(t, "half of -7", Scale(-7, 50*Percent), -3)
	equal(t, "all of a million pixels", Scale(1_000_000*Pixel, One), 1_000_000*Pixel)
}

func TestApproachNeverOvershoots(t *testing.T) {
	for _, c := range [][4]int{{0, 10, 3, 3}, {0, -10, 3, -3}, {9, 10, 3, 10}, {11, 10, 3, 10}, {5, 10, 0, 5}} {
		equal(t, "the approach", Approach(c[0], c[1], c[2]), c[3])
	}
}
