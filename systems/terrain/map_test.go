package terrain_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/script"
	"github.com/sortie-engine/sortie/systems/terrain"
)

// pillar is solid from x = 300 to 360, and from the top to y = 240. The first ship starts at (100, 100).
func pillar() *terrain.Map {
	return &terrain.Map{Name: "pillar", Rows: slices.Repeat([]string{".....#"}, 4)}
}

func ground(a gt.Arena) wire.Terrain { return a.Readings().Terrain(a.Tick()) }

func TestAShipSlidesAlongAMap(t *testing.T) {
	a := gt.New(t, 1, "", pillar())
	a.Hold(1, wire.Right)
	a.Run(60)
	gt.Equal(t, "the ship's place", a.Player(1).Pos, fixed.Pixels(300-64, 100))
	a.Hold(1, wire.Right|wire.Down)
	a.Run(30)
	gt.Equal(t, "its place along the wall", a.Player(1).Pos, fixed.Pixels(300-64, 200))
	a.Run(30)
	gt.Equal(t, "round the corner", a.Player(1).Pos.X > 280*fixed.Pixel, true)
	gt.Equal(t, "its health", a.Player(1).Health, 100)
	gt.Equal(t, "the entities on the field", len(a.Snapshot(nil)), 1)
}

func TestShotsAndBeamsEndAtAMap(t *testing.T) {
	a := gt.New(t, 1, "", pillar(), lance)
	before, behind := a.Spawn("rock", 255, 20), a.Spawn("rock", 365, 180)
	const swift = 30_000 * pps // through all of them in a tick
	a.PlayerMissile(1, fixed.Pixels(100, 30), swift)
	a.PlayerMissile(1, fixed.Pixels(100, 190), swift)
	under := a.PlayerMissile(1, fixed.Pixels(100, 240), swift)
	hostile, _ := a.Game.FireEnemyMissile(nil, fixed.Pixels(500, 110), fixed.Velocity{X: -swift})
	a.Step()
	gt.Equal(t, "the rocks' health", [2]int{a.Enemy(before).Health, a.Enemy(behind).Health}, [2]int{15, 30})
	gt.Equal(t, "the missiles spent", len(gt.Events[systems.MissileDestroyed](a)), 3)
	gt.Equal(t, "one that grazed it, and the enemy's", [2]bool{a.Has(under), a.Has(hostile)}, [2]bool{true, false})

	beam, _ := lance.Fire(a.Engine(), ecs.Entity{}, fixed.Pixels(1500, 115), wire.Course{Heading: fixed.Left})
	a.Run(20)
	gt.Equal(t, "the beam's end", a.Game.Body.Get(beam).Pos.X, 360*fixed.Pixel)
	gt.Equal(t, "the ship's health", a.Player(1).Health, 100)
}

func TestNothingIsBornInAMap(t *testing.T) {
	rock := &terrain.Map{Name: "rock", Rows: slices.Repeat([]string{"########"}, 8)}
	gate := &terrain.Map{Name: "gate", Hidden: true, At: fixed.Pixels(0, 480), Rows: slices.Repeat([]string{"#########"}, 4)}
	a := gt.New(t, 4, "", rock, gate)
	open := func(when string) {
		t.Helper()
		for _, e := range a.Snapshot(nil) {
			if ground(a).Blocks(e.Pos, e.Size) || min(e.Pos.X, e.Pos.Y) < 0 {
				t.Errorf("%s, entity %d is at %v", when, e.ID, e.Pos)
			}
		}
	}
	open("at the start")
	gt.Equal(t, "a rock's place", a.Enemy(a.Spawn("rock", 430, 60)).Pos, fixed.Pixels(480, 60))
	a.Player(1).Pos = fixed.Pixels(100, 500)
	gate.Show(a.Engine())
	gate.Show(a.Engine())
	gt.Equal(t, "the maps", len(ground(a)), 2)
	open("once a gate has shut")
	rock.Hide(a.Engine())
	gt.Equal(t, "a rock's place in the open", a.Enemy(a.Spawn("rock", 430, 60)).Pos, fixed.Pixels(430, 60))
}

func TestMapsScrollBackwardsAndJoin(t *testing.T) {
	for _, forward := range []fixed.Angle{fixed.Right, fixed.Down, fixed.Left, fixed.Up} {
		for _, speed := range []int{70, 100, 200} {
			strip := &terrain.Map{Name: "strip", Speed: 170 * pps, Rows: []string{"#.", ".."}}
			design := &game.Design{Name: "endless", Field: fixed.Pixels(600, 600), Forward: forward, Plugins: []ecs.Plugin{wave(script.Loop(strip.Scroll(), strip.Scroll()))}}
			a := gt.From(t, gt.Rules(t, "", design), game.Options{Wave: 1, Invulnerable: true}, 1)
			a.SetSpeed(speed)
			a.Run(1)
			gt.Equal(t, "solid on the field at first", ground(a).Blocks(fixed.Vec{}, design.Field), false)
			a.Run(int(8*fixed.Second) / speed)
			maps, step := ground(a), forward.Velocity(-170*pps).Over(fixed.Duration(speed))
			gt.Equal(t, "the copies", len(maps), 6)
			for i := 1; i < len(maps); i++ {
				if gap := maps[i].Pos.Sub(maps[i-1].Pos).Sub(forward.Vec(120 * fixed.Pixel)); gap.Len() > fixed.Pixel/20 || maps[i].Step != step {
					t.Errorf("flying %v at %d%%, copy %d is %v out, with the step %v", forward, speed, i, gap, maps[i].Step)
				}
			}
			foreseen := a.Readings().Terrain(a.Tick() + 1)[3].Pos
			a.Step()
			gt.Equal(t, "foreseen", slices.ContainsFunc(ground(a), func(g wire.PlacedGrid) bool { return g.Pos == foreseen }), true)
		}
	}
}

func TestAScrollingMapPushesAndThenCrushes(t *testing.T) {
	a := gt.New(t, 1, "", &terrain.Map{Name: "press", Speed: 120 * pps, At: fixed.Pixels(-1720, 0), Rows: []string{"##", "##", "##"}})
	a.Player(1).Pos = fixed.Pixels(100, 100) // it has joined out of the way
	a.Run(60)
	gt.Equal(t, "the ship's place", a.Player(1).Pos, fixed.Pixels(80-64, 100))
	clone, err := a.Clone()
	gt.Must(t, err)
	save, err := a.Save(nil)
	gt.Must(t, err)
	loaded, _, err := game.Load(a.Rules(), save)
	gt.Must(t, err)
	gt.Equal(t, "the hurts", hurts(a, 120, "map-press"), "[9 39 69 99]")
	gt.Equal(t, "the maps left", len(ground(a)), 0)
	for range 120 {
		clone.Step()
		loaded.Step()
	}
	gt.Equal(t, "the hashes of a clone and a save", [2]uint64{clone.Hash(), loaded.Hash()}, [2]uint64{a.Hash(), a.Hash()})
}

func TestLinesTakeTextAsItIsSaved(t *testing.T) {
	const clean = "##.\n\n #\n"
	wide := "\xff\xfe"
	for _, unit := range utf16.Encode([]rune(clean)) {
		wide += string([]byte{byte(unit), 0})
	}
	for _, text := range []string{
		clean, "\ufeff" + clean, wide, strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", "\r"),
		"\n\t\t##.  \n\n\t\t\u00a0#\t\n\t",
	} {
		gt.Equal(t, fmt.Sprintf("%q", text), fmt.Sprintf("%q", terrain.Lines(text)), `["##." "" " #"]`)
	}
}

func FuzzLines(f *testing.F) {
	f.Add("\ufeff#.\r\n #")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := game.NewRules(&terrain.Map{Name: "any", Rows: terrain.Lines(text)}); err != nil {
			gt.Says(t, err, "its Rows")
		}
	})
}

func TestMistakesInASolidMapNameTheField(t *testing.T) {
	one := []string{"#"}
	for want, m := range map[string]*terrain.Map{
		`its Rows, row 2 has "x" in column 2`: {Rows: []string{"#", "#x"}},
		"terrain.Lines":                       {Rows: []string{"#\n#"}},
		"its Rows, it is 0 by 0":              {},
		"its Rows, it is 2000 by 600":         {Rows: slices.Repeat([]string{strings.Repeat(".", 2000)}, 600)},
		"its Tile":                            {Rows: one, Tile: fixed.Vec{X: 60, Y: 60}},
		"its Speed":                           {Rows: one, Speed: 120},
		"its At":                              {Rows: one, At: fixed.Vec{X: 120}},
		"2 Looks":                             {Rows: one, Looks: slices.Repeat(gt.Box, 2)},
		"the limit is a day":                  {Rows: []string{strings.Repeat("#", 4000)}, Tile: fixed.Pixels(1000, 60), Speed: 10 * pps},
	} {
		m.Name = "arena"
		_, err := game.NewRules(m)
		gt.Says(t, err, `"map-arena"`, want)
	}
	_, err := game.NewRules(wave(pillar().Scroll()))
	gt.Says(t, err, "needs a Speed")
}
