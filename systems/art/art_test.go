package art_test

import (
	"fmt"
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems/art"
	"github.com/sortie-engine/sortie/systems/ship"
)

func TestWhatIsCurrentSurvivesASave(t *testing.T) {
	day, night := &art.Backdrop{Name: "day"}, &art.Backdrop{Name: "night"}
	theme := &art.Music{Name: "theme"}
	a := gametest.New(t, 1, "", day, night, theme)
	theme.Play(a.Engine())
	day.Show(a.Engine())
	night.Show(a.Engine())
	a.Run(1)
	saved, err := a.Save(nil)
	gametest.Must(t, err)
	nightID := func() uint32 {
		e, _ := rules.Of(a.Engine()).Readouts.Of(night).Find(0)
		return e.ID()
	}
	current := func(name string) bool { _, ok := a.Readings().Get(name, 0); return ok }
	id := nightID()

	day.Show(a.Engine())
	a.Run(1)
	_, err = a.Load(saved)
	gametest.Must(t, err)
	night.Show(a.Engine())
	a.Run(1)
	gametest.Equal(t, "day, night and the theme",
		[3]bool{current("backdrop-day"), current("backdrop-night"), current("music-theme")}, [3]bool{false, true, true})
	gametest.Equal(t, "the night, shown again", nightID(), id)
}

func TestAShipHasEverySkin(t *testing.T) {
	rules := gametest.Rules(t, "", &art.Reskin{Kind: "ship", Looks: []art.Look{{Shape: "box", Color: 1}, {Shape: "box", Color: 2}}})
	var colours [7]uint32
	for i, look := range rules.Catalogue().Kinds[0].Looks {
		colours[i] = look.Color
	}
	gametest.Equal(t, "colours by skin", colours, [7]uint32{1, 1, 2, 1, 2, 1, 2})
}

func TestASoundPlaysForEveryoneOrForOne(t *testing.T) {
	bell := &art.Sound{Name: "bell", File: "bell.wav"}
	ringer := &ship.Gear[struct{}]{Name: "ringer", Needs: []ecs.Plugin{bell}, Tick: func(s ship.Ship, _ *struct{}) {
		bell.Play(s.World())
		bell.PlayFor(s)
	}}
	a := gametest.New(t, 1, "", ringer)
	a.Step()
	var heard []string
	for _, e := range a.Events() {
		heard = append(heard, fmt.Sprint(e.Name, " for ", e.Player))
	}
	gametest.Equal(t, "the events", fmt.Sprint(heard), "[sound-bell for 0 sound-bell for 1]")
}

func TestMistakesAreNamed(t *testing.T) {
	for want, plugins := range map[string][]ecs.Plugin{
		"choose one":         {&art.Music{Name: "a", Default: true}, &art.Music{Name: "b", Default: true}},
		"50 * fixed.Percent": {&art.Music{Name: "a", Volume: 50}},
		"needs a File":       {&art.Sound{Name: "a"}},
		`no event "dyed"`:    {&art.Sound{Name: "a", File: "a.wav", On: []art.Cue{art.Event("dyed")}}},
		"200 * fixed.Pixel":  {&art.Backdrop{Name: "a", Planes: []art.Plane{{Image: "a.png", Height: 200}}}},
		`no kind "shp"`:      {&art.Reskin{Kind: "shp"}},
		"the Row is 2":       {&art.Reskin{Kind: "ship", Looks: []art.Look{{Image: "a.png", Rows: 2, Row: 2}}}},
	} {
		_, err := game.NewRules(plugins...)
		gametest.Says(t, err, want)
	}
}
