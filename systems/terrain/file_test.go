package terrain_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems/enemy"
	. "github.com/sortie-engine/sortie/systems/script"
	"github.com/sortie-engine/sortie/systems/stage"
	"github.com/sortie-engine/sortie/systems/terrain"
)

// yard is 200 × 200 tiles of 16 px, with a wall in column 20.
var yard = `<map orientation="orthogonal" width="200" height="200" tilewidth="16" tileheight="16">
<tileset firstgid="1" tilewidth="16" tileheight="16" columns="1"><image source="rock.gif"/></tileset>
<layer name="Solid"><data encoding="csv">` + strings.Repeat(strings.Repeat("0,", 20)+"1,"+strings.Repeat("0,", 179), 200) + `</data></layer>
<objectgroup><object name="nest" x="400" y="100" width="20" height="40"/><object name="nest" x="500" y="200"/>
<object name="entre&#769;e" x="450" y="300"/><object name="lane" x="600" y="100"><polyline points="0,0 -100,0 -100,200"/></object></objectgroup></map>`

func yardGame(m *terrain.Map, steps ...Step) *game.Design {
	const rock = "GIF89a\x10\x00\x10\x00\x80\x00\x00\x00\x00\x00\xff\xff\xff,\x00\x00\x00\x00\x01\x00\x01\x00\x00\x02\x02D\x01\x00;"
	return &game.Design{
		Name: "yard",
		Assets: fstest.MapFS{
			"a/yard.tmx": {Data: []byte(yard)}, "a/rock.gif": {Data: []byte(rock)}, "b/yard.tmx": {Data: []byte(yard)},
			"a/stale.tmx": {Data: []byte(strings.Replace(yard, "0,1,", "0,2,", 1))},
		},
		Plugins: []ecs.Plugin{m, &stage.Campaign{Name: "stages", Stages: []Step{Seq(Seq(steps...), Wait(60*fixed.Second))}}},
	}
}

// stageStart is the ticks that pass before a campaign begins.
const stageStart = 2

var post = &enemy.Kind[struct{}]{Name: "post", Health: 1, Looks: []enemy.Look{{Shape: "box"}}}

func centres(a gametest.Arena) (all []string) {
	for _, e := range a.All("post") {
		at := e.Pos.Add(a.Game.Kind("post").Size().Half())
		all = append(all, fmt.Sprintf("%.0f %.0f", at.X.Pixels(), at.Y.Pixels()))
	}
	slices.Sort(all)
	return all
}

func TestAFileGivesSolidTilesPlacesAndPaths(t *testing.T) {
	m := &terrain.Map{Name: "yard", File: "a/yard.tmx", Tile: fixed.Pixels(32, 32)}
	a := play(t, yardGame(m,
		Spawn(post, OnEach(m.Mark("nest"))), Spawn(post, On(m.Mark("entr\u00e9e")), From(fixed.Pixels(0, 5))),
		Formation(post, 1, 0, Along(100*fixed.PixelPerSecond, m.Mark("lane"))),
	))
	a.Run(stageStart + 180)
	grid := rules.MapOf(a.Engine(), m).Grid
	gametest.Equal(t, "columns 19 to 21", [3]bool{grid.At(19, 199), grid.At(20, 199), grid.At(21, 199)}, [3]bool{false, true, false})
	gametest.Equal(t, "the enemies", strings.Join(centres(a), ", "), "1000 300, 1000 400, 820 240, 900 605")
	gametest.Equal(t, "an area", m.Areas(a.Engine(), "nest")[0], fixed.Rect{Min: fixed.Pixels(800, 200), Max: fixed.Pixels(840, 280)})
	gametest.Equal(t, "the assets", len(a.Rules().Catalogue().Assets), 2)
}

func TestMarksScrollWithTheirMap(t *testing.T) {
	m := &terrain.Map{Name: "yard", File: "a/yard.tmx", Speed: 600 * fixed.PixelPerSecond}
	a := play(t, yardGame(m, Wait(fixed.Second), Spawn(post, On(m.Mark("entr\u00e9e")))))
	a.Run(stageStart + 60)
	gametest.Equal(t, "the place", m.Areas(a.Engine(), "entr\u00e9e")[0].Min, fixed.Pixels(1920+450-620, 300))
	gametest.Equal(t, "the enemy", strings.Join(centres(a), ", "), "1750 300")
}

func TestMistakesWithAFileAreNamed(t *testing.T) {
	good := &terrain.Map{Name: "yard", File: "a/yard.tmx"}
	for want, p := range map[string]ecs.Plugin{
		`no object named "nets": did you mean "nest"?`: yardGame(good, Spawn(post, On(good.Mark("nets")))),
		`is a point`:                  yardGame(good, Follow(Along(100*fixed.PixelPerSecond, good.Mark("entr\u00e9e")))),
		`no tile layer "walls", only`: yardGame(&terrain.Map{Name: "yard", File: "a/yard.tmx", Solid: "walls"}),
		`"b/yard.tmx" uses "b/rock.gif", which is missing`: yardGame(&terrain.Map{Name: "yard", File: "b/yard.tmx"}),
		`is 16 × 16 px, and 16 × 32 are needed`:            yardGame(&terrain.Map{Name: "yard", File: "a/stale.tmx"}),
		`both Rows and a File`:                             yardGame(&terrain.Map{Name: "yard", File: "a/yard.tmx", Rows: []string{"#"}}),
		`Assets of a game.Design`:                          good,
	} {
		_, err := game.NewRules(p)
		gametest.Says(t, err, want)
	}
}

func play(t *testing.T, d *game.Design) gametest.Arena {
	return gametest.From(t, gametest.Rules(t, "", d), game.Options{}, 1)
}
