package tuning

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sortie-engine/sortie/ecs/fixed"
)

type numbers struct {
	Speed  fixed.Speed    `tune:"speed" help:"how  fast" min:"0" max:"1000"`
	Health int            `tune:"health" min:"1" max:"5000"`
	Size   fixed.Vec      `tune:"size" min:"1" max:"99"`
	Delay  fixed.Duration `tune:"delay"`
	Turn   fixed.Angle    `tune:"turn"`
	Sway   fixed.Angle    `tune:"sway,radians"`
	Share  fixed.Ratio    `tune:"share" min:"0" max:"1"`
	Look   uint8          `tune:"look"`
	Brave  bool           `tune:"brave"`
	Other  int
}

var defaults = numbers{Speed: 120 * fixed.PixelPerSecond, Health: 30, Size: fixed.Pixels(40, 40), Sway: fixed.Radian, Brave: true, Other: 5}

// declare returns a sheet with the defaults under [enemy.basic], and their values after the changes.
func declare(t *testing.T, changes Changes) (*Sheet, numbers) {
	t.Helper()
	sheet, values := NewSheet(changes), defaults
	if err := sheet.Declare("enemy.basic", &values); err != nil {
		t.Fatal(err)
	}
	return sheet, values
}

func load(t *testing.T, file string) (numbers, error) {
	t.Helper()
	sheet, _ := declare(t, nil)
	changes, err := sheet.Parse([]byte(file))
	if err != nil {
		return numbers{}, err
	}
	_, values := declare(t, changes)
	return values, nil
}

func TestPrint(t *testing.T) {
	sheet, _ := declare(t, nil)
	const want = `# Sortie tuning. A key that is left out keeps its default. Times are game time.

[enemy.basic]
speed = 120                # how fast (0 to 1000 px/s)
health = 30                # a whole number, 1 to 5000
size = [40, 40]            # [x, y], each 1 to 99 px
delay = 0                  # 0 to 86400 s
turn = 0                   # -36000 to 36000 degrees
sway = 1                   # -600 to 600 radians
share = 0                  # 0 to 1
look = 0                   # a whole number, 0 to 255
brave = true               # true or false
`
	if got := string(sheet.Print()); got != want {
		t.Errorf("printed\n%s\nwant\n%s", got, want)
	}
}

func TestMistakesInTagsNameTheField(t *testing.T) {
	for want, values := range map[string]any{
		"field A: a float64 cannot be tuned": &struct {
			A float64 `tune:"a"`
		}{},
		`field A: the tuning key "Big" must be lower-case`: &struct {
			A int `tune:"Big"`
		}{},
		`field A: the tune tag has the unknown option "radians"`: &struct {
			A int `tune:"a,radians"`
		}{},
		`field A: the max tag is "300", and must be a whole number, -128 to 127`: &struct {
			A int8 `tune:"a" max:"300"`
		}{},
		"field A: it is 0, and must be 1 to 86400 s": &struct {
			A fixed.Duration `tune:"a" min:"1"`
		}{},
		"field B: the tuning key mine.a clashes with mine.a": &struct {
			A, B int `tune:"a"`
		}{},
		"[mine] needs a struct to tune, not a int": new(int),
	} {
		if err := NewSheet(nil).Declare("mine", values); !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("the error is %v, want %s", err, want)
		}
	}
}
