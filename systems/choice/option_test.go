package choice_test

import (
	"maps"
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems/bullet"
	"github.com/sortie-engine/sortie/systems/choice"
	"github.com/sortie-engine/sortie/systems/enemy"
	. "github.com/sortie-engine/sortie/systems/script"
	"github.com/sortie-engine/sortie/systems/ship"
	"github.com/sortie-engine/sortie/systems/stage"
)

var (
	level = &choice.Option{Name: "level", Values: []string{"Easy", "Normal", "Very hard"}, Default: "Normal"}
	side  = &choice.Option{Name: "side", Values: []string{"Up", "Down"}}
	ball  = &bullet.Kind{Name: "ball"}
)

func gun(s Step) ecs.Plugin {
	return &enemy.Kind[struct{}]{Name: "gun", Health: 1, Looks: gt.Box, Script: s}
}

func chosen(t *testing.T, choices string, plugins ...ecs.Plugin) gt.Arena {
	t.Helper()
	return gt.From(t, gt.Rules(t, gt.NoWaves, plugins...), game.Options{Choices: choices}, 1)
}

func TestAScriptsNumbersFollowTheOptions(t *testing.T) {
	const fast = 60 * fixed.PixelPerSecond
	script := Seq(
		Wait(choice.Pick(level, fixed.Second, fixed.Second/2, 0)),
		Fan(ball, level.Pick(4, 6, 10), 0, Speed(choice.Pick(level, fast, 2*fast, 3*fast)), Heading(choice.Pick(side, fixed.Up, fixed.Down))),
		By(side, Step{}, Vanish),
	)
	for choices, want := range map[string]struct{ ticks, count, step, guns int }{
		"":                                 {31, 6, -2, 1},
		"level=Easy":                       {61, 4, -1, 1},
		" Side = down , level=very HARD, ": {1, 10, 3, 0}, //nolint:gocritic // the spaces are under test
	} {
		a := chosen(t, choices, gun(script))
		a.Spawn("gun", 900, 500)
		a.Run(want.ticks - 1)
		gt.Equal(t, choices+": bullets before the time", len(a.All("ball")), 0)
		a.Run(2)
		gt.Equal(t, choices+": bullets", len(a.All("ball")), want.count)
		gt.Equal(t, choices+": their step", a.All("ball")[0].Step, fixed.Pixels(0, want.step))
		gt.Equal(t, choices+": guns", len(a.All("gun")), want.guns)
	}
}

func TestAnAnswerIsForTheNextMatch(t *testing.T) {
	lives := &ship.Gear[struct{}]{Name: "spare", Needs: []ecs.Plugin{level, side}, Born: func(s ship.Ship, _ *struct{}) {
		s.Health = level.Pick(90, 50, 10).In(s.World())
	}}
	a := chosen(t, "level=easy", lives)
	gt.Must(t, a.Choose(0, "level", "Very hard"))
	gt.Equal(t, "health", a.Player(1).Health, 90)
	gt.Equal(t, "the choices in full", a.Options().Choices, "level=Easy,side=Up")
	gt.Equal(t, "the next", a.NextChoices(), "level=Very hard,side=Up")
	if got := a.Choices(); !maps.Equal(got, map[string]string{"level": "Easy", "side": "Up"}) {
		t.Errorf("the choices are %v", got)
	}
	if q := a.Readings().Options()[0]; q.Name != "level" || q.Chosen != 0 || q.Cards[q.Default].Title != "Very hard" {
		t.Errorf("clients see %+v", q)
	}
	gt.Says(t, a.Choose(1, "level", "Easy"), `no offer "level"`)

	save, err := a.Save(nil)
	gt.Must(t, err)
	twin, changes, err := game.Load(a.Rules(), save)
	gt.Must(t, err)
	if len(changes) > 0 || twin.Digest() != a.Digest() || twin.NextChoices() != a.NextChoices() {
		t.Errorf("loaded with %q, and the next choices %q", changes, twin.NextChoices())
	}
	for values, want := range map[[2]string]string{{"Hard", "Easy"}: "level=Easy", {"Mild", "Hard"}: "level=Mild"} {
		twin, _, err = game.Load(gt.Rules(t, "", &choice.Option{Name: "level", Values: values[:]}), save)
		gt.Must(t, err)
		gt.Equal(t, "in another build, the choices", twin.Options().Choices, want)
	}
}

func TestTheHostChoosesTheFirstStage(t *testing.T) {
	start := &choice.Option{Name: "start", Values: []string{"Shore", "Cave"}}
	long := Wait(60 * fixed.Second)
	for choices, want := range map[string]int{"": 1, "start=Cave": 2} {
		a := chosen(t, choices, &stage.Campaign{Name: "trip", Start: start, Stages: []Step{long, long, long}})
		a.Run(2)
		gt.Equal(t, "the stage", a.Wave(), want)
	}
}

func TestMistakesAreNamed(t *testing.T) {
	two := []choice.Card{{Title: "A"}, {Title: "B"}}
	for want, p := range map[string]ecs.Plugin{
		"0 answers":                  &choice.Option{Name: "o"},
		`"easy" twice`:               &choice.Option{Name: "o", Values: []string{"Easy", "easy"}},
		"comma":                      &choice.Option{Name: "o", Values: []string{"1,000"}},
		`Default "B"`:                &choice.Option{Name: "o", Values: []string{"A"}, Default: "B"},
		"needs a Title":              &choice.Offer{Name: "o", Cards: two},
		"Hand is 6":                  &choice.Offer{Name: "o", Title: "O", Cards: two, Hand: 6},
		"Time must be":               &choice.Offer{Name: "o", Title: "O", Cards: two, Time: 10},
		"64 answers":                 &choice.Offer{Name: "o", Title: "O", Cards: make([]choice.Card, 64)},
		"3 Values, and Pick is":      gun(Ring(ball, level.Pick(4, 6))),
		"3 Values, and By is":        gun(By(level, Vanish)),
		"at option_test.go":          gun(Ring(ball, level.Pick(4, 6, 0))),
		"a number in Speed":          gun(Fire(ball, Speed(choice.Pick[fixed.Speed](side, 0, 30)))),
		"3 Values, and it has 1 Sta": &stage.Campaign{Name: "trip", Start: level, Stages: []Step{Vanish}},
	} {
		_, err := game.NewRules(p)
		gt.Says(t, err, want)
	}
	for choices, want := range map[string]string{
		"level":                   "option=value",
		"level=Hard":              "choose from Easy, Normal, Very hard",
		"rank=Easy":               "the game has level",
		"level=Easy,level=Normal": "two values",
	} {
		_, err := game.New(gt.Rules(t, "", level), game.Options{Choices: choices})
		gt.Says(t, err, want)
	}
}

func FuzzChoices(f *testing.F) {
	f.Add("level = very hard,,side=Down")
	rules := gt.Rules(f, "", level, side)
	f.Fuzz(func(t *testing.T, choices string) {
		if w, err := game.New(rules, game.Options{Choices: choices}); err == nil {
			again, err := game.New(rules, w.Options())
			gt.Must(t, err)
			gt.Equal(t, "the choices, read again", again.NextChoices(), w.Options().Choices)
		}
	})
}
