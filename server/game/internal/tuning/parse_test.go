package tuning

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sortie-engine/sortie/ecs/fixed"
)

func TestValuesAreInPixelsAndSeconds(t *testing.T) {
	got, err := load(t, `[enemy.basic]
		speed = 240.5
		size = [8, 2.5]
		delay = 0.3
		turn = -90
		sway = 1.8
		share = 0.2
		look = 255
		brave = false`)
	want := numbers{
		Speed: 24050, Health: 30, Size: fixed.Vec{X: 8 * fixed.Pixel, Y: fixed.Pixel * 5 / 2}, Delay: 300 * fixed.Millisecond,
		Turn: -fixed.Down, Sway: fixed.Radian * 18 / 10, Share: 20 * fixed.Percent, Look: 255, Other: 5,
	}
	if err != nil || got != want {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}

func TestEverySpellingGivesTheSameValue(t *testing.T) {
	for _, file := range []string{
		"enemy.basic.health = 2400", "[enemy]\nbasic.health = 2400", "enemy = { basic = { health = 2400 } }",
		"[Enemy.BASIC]\nHealth = 2400", "[ enemy . 'basic' ]\n\t\"health\"=+2_400 # a lot",
		"enemy.basic.health = 2400.0", "enemy.basic.health = 2.4e3", "enemy.basic.health = 0x960",
	} {
		if got, err := load(t, file); err != nil || got.Health != 2400 {
			t.Errorf("%q gives %d, %v", file, got.Health, err)
		}
	}
}

func TestMistakesNameTheLine(t *testing.T) {
	for line, want := range map[string]string{
		"sped = 1":               `unknown key "enemy.basic.sped": did you mean "enemy.basic.speed"?`,
		"helath = 1":             `unknown key "enemy.basic.helath": did you mean "enemy.basic.health"?`,
		"hitpoints = 1":          `unknown key "enemy.basic.hitpoints": "sortie tuning" lists them all`,
		"[basic]\nspeed = 1":     `unknown table "basic": did you mean "enemy.basic"?`,
		"[[enemy.basic]]":        `"enemy.basic" is in double brackets: a table takes single ones`,
		`"\u001b[2J" = 1`:        `unknown key "enemy.basic.\x1b[2j": "sortie tuning" lists them all`,
		"LOOK = 2":               "enemy.basic.look is already set on line 2",
		`speed = "240"`:          `enemy.basic.speed must be 0 to 1000 px/s, not the text "240"`,
		"speed = -0.5":           "enemy.basic.speed must be 0 to 1000 px/s, not -0.5",
		"speed = 1000.01":        "enemy.basic.speed must be 0 to 1000 px/s, not 1000.01",
		"speed = nan":            "enemy.basic.speed must be 0 to 1000 px/s, not nan",
		"speed = 1e999":          "enemy.basic.speed must be 0 to 1000 px/s, not 1e999",
		"speed = true":           "enemy.basic.speed must be 0 to 1000 px/s, not true",
		"speed = 2024-01-02":     "enemy.basic.speed must be 0 to 1000 px/s, not 2024-01-02",
		"speed = [1, 2]":         "enemy.basic.speed must be 0 to 1000 px/s, not a list",
		"speed = { x = 1 }":      "enemy.basic.speed must be 0 to 1000 px/s, not a table",
		"health = 2.5":           "enemy.basic.health must be a whole number, 1 to 5000, not 2.5",
		"brave = 1":              "enemy.basic.brave must be true or false, not 1",
		"size = 40":              "enemy.basic.size must be [x, y], each 1 to 99 px, not 40",
		"size = [1, 2, 3]":       "enemy.basic.size must be [x, y], each 1 to 99 px, not a list of 3",
		"size = [40, 100]":       "enemy.basic.size must be [x, y], each 1 to 99 px, not 100",
		"delay = 0,3\nspeed = 1": "not valid TOML: ",
		"speed: 240":             "not valid TOML: ",
		"speed =":                "not valid TOML: ",
	} {
		_, err := load(t, "[enemy.basic]\nlook = 1\n\n"+line)
		if text := fmt.Sprint(err); !strings.HasPrefix(text, "line 4: "+want) || strings.Contains(text, "\n") {
			t.Errorf("%q gives\n%v\nwant\nline 4: %s", line, err, want)
		}
	}
}

func TestTenMistakesAreReportedAtOnce(t *testing.T) {
	_, err := load(t, strings.Repeat("x = 1\n", 50))
	if lines := strings.Split(fmt.Sprint(err), "\n"); len(lines) != 10 || !strings.HasPrefix(lines[9], "line 10:") {
		t.Errorf("the error is %v", err)
	}
}
