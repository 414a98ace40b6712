package bulletml

import (
	"testing"

	"github.com/sortie-engine/sortie/ecs"
)

func TestFormulas(t *testing.T) {
	for text, want := range map[string]number{
		"1+2*3": 7 * one, "(1+2)*3": 9 * one, "8-2-1": 5 * one, "8/2/2": 2 * one, "2*-3": -6 * one, "+.5": one / 2, "7.%4": 3 * one,
		"$rank*4": one, "$1-$2": 4 * one, "0.1234567891": 123_456_789, "2/3": 666_666_667,
		"999999999*999999999": largest, "-999999999/0.000001": -largest, "1/($2-1)": 0, "1%($2-1)": 0,
	} {
		f, err := parseFormula(text, variables{rank: one / 4})
		if err != nil {
			t.Fatal(err)
		}
		if got := f.eval([]int64{int64(5 * one)}, nil); got != want {
			t.Errorf("%s is %d billionths, want %d", text, got, want)
		}
	}
}

func FuzzFormula(f *testing.F) {
	f.Add("-(1.5+$rank*3)/$1 % ($rand-.2)")
	f.Add("999999999*$1/0.000000001")
	f.Fuzz(func(t *testing.T, text string) {
		formula, err := parseFormula(text, variables{rank: one / 3})
		if err != nil {
			return
		}
		if n := formula.eval([]int64{-1 << 63, 0}, ecs.NewRand(1, "")); n != clamp(n) {
			t.Errorf("%q is %d, which is out of range", text, n)
		}
	})
}
