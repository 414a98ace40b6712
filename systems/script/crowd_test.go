package script_test

import (
	"flag"
	"slices"
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems/enemy"
	. "github.com/sortie-engine/sortie/systems/script"
	"github.com/sortie-engine/sortie/systems/stage"
	"github.com/sortie-engine/sortie/systems/terrain"
)

func grunt(side, spacing int, s Step) *enemy.Kind[struct{}] {
	return &enemy.Kind[struct{}]{
		Name: "grunt", Health: 1, Looks: gt.Box, Size: fixed.Pixels(side, side), Speed: 240 * fixed.PixelPerSecond,
		Spacing: fixed.Length(spacing) * fixed.Pixel, Script: s,
	}
}

// hunt has one ship that cannot be hurt, and a stage that runs a script.
func hunt(t *testing.T, d *game.Design, s Step, plugins ...ecs.Plugin) gt.Arena {
	t.Helper()
	plugins = append(plugins, &stage.Wave{Name: "night", Number: 1, Script: Seq(s, Wait(3600*fixed.Second))})
	d.Name, d.Plugins = "hunt", plugins
	return gt.From(t, gt.Rules(t, "", d), game.Options{Seed: 1, Wave: 1, Invulnerable: true}, 1)
}

func middle(e wire.Entity) fixed.Vec { return e.Pos.Add(e.Size.Half()) }

func TestChasersFlyStraightAtTheirSpeed(t *testing.T) {
	for name, s := range map[string]Step{"alone": Chase(), "in a script": Together(Chase(), Wait(fixed.Second))} {
		a := hunt(t, &game.Design{}, Step{}, grunt(24, 0, s))
		e := a.Spawn("grunt", 120+600, 103+450)
		a.Run(60)
		if off := a.Enemy(e).Center().Sub(a.Player(1).Center()).Sub(fixed.Pixels(408, 306)); off.Len() > 5*fixed.Pixel {
			t.Errorf("%s, after a second it is %v out", name, off)
		}
		a.Run(180)
		gt.Equal(t, name+", its place at last", a.Enemy(e).Center(), a.Player(1).Center())
	}
	a := hunt(t, &game.Design{}, Step{}, grunt(24, 0, During(Wait(fixed.Second), Chase(Speed(60*fixed.PixelPerSecond)))))
	e := a.Spawn("grunt", 1004, 103)
	a.Run(200)
	gt.Equal(t, "the place of one that was cut short", a.Enemy(e).Pos.X.Pixels() > 938 && a.Enemy(e).Pos.X.Pixels() < 942, true)
}

var mazes = flag.Int("mazes", 8, "how many random mazes chasers are tried in")

func TestChasersFindEveryWayThatIsWideEnough(t *testing.T) {
	gt.Long(t)
	for seed := range uint64(*mazes) {
		rng := ecs.NewRand(seed, "maze")
		side := []int{20, 40, 41, 75}[seed%4]
		maze := &terrain.Map{Name: "maze", Tile: fixed.Pixels(40, 40), At: fixed.Pixels(-int(seed), -int(seed%7))}
		for range 18 {
			row := make([]byte, 24)
			for x := range row {
				row[x] = "#............."[ecs.Between(rng, 0, 3+10*(side/41))]
			}
			maze.Rows = append(maze.Rows, string(row))
		}
		field := fixed.Pixels(900, 700)
		a := hunt(t, &game.Design{Field: field}, Step{}, maze, grunt(side, 0, Chase()))
		size, ground := fixed.Pixels(side, side), a.Readings().Terrain(0)
		// The plain answer: flood the places at which the box fits, a pixel at a time.
		var reached [900][700]bool
		var queue [][2]int
		try := func(x, y int) {
			if x >= 0 && y >= 0 && x+side <= 900 && y+side <= 700 && !reached[x][y] && !ground.Blocks(fixed.Pixels(x, y), size) {
				reached[x][y], queue = true, append(queue, [2]int{x, y})
			}
		}
		goal := a.Player(1).Center().Sub(size.Half())
		for try(int(goal.X/fixed.Pixel), int(goal.Y/fixed.Pixel)); len(queue) > 0; queue = queue[1:] {
			x, y := queue[0][0], queue[0][1]
			try(x-1, y)
			try(x+1, y)
			try(x, y-1)
			try(x, y+1)
		}
		for range 150 {
			if x, y := ecs.Between(rng, 0, 899), ecs.Between(rng, 0, 699); reached[x][y] {
				a.Spawn("grunt", x, y)
			}
		}
		for range 100 {
			a.Run(9)
			if slices.ContainsFunc(a.All("grunt"), func(e wire.Entity) bool { return ground.Blocks(e.Pos, e.Size) }) {
				t.Fatalf("maze %d: a chaser is in a wall", seed)
			}
		}
		for _, e := range a.All("grunt") {
			if middle(e).Sub(a.Player(1).Center()).Len() > fixed.Pixel {
				t.Fatalf("maze %d: a chaser of %d px is stuck at %v", seed, side, e.Pos)
			}
		}
	}
}

// closeness returns the mean and the least of each one's distance to its nearest neighbour, in pixels.
func closeness(crowd []wire.Entity) (mean, least float64) {
	least = 1e9
	for _, e := range crowd {
		nearest := fixed.Pixels(100_000, 0)
		for _, o := range crowd {
			if gap := middle(o).Sub(middle(e)); o.ID != e.ID && gap.Shorter(nearest) {
				nearest = gap
			}
		}
		mean, least = mean+nearest.Len().Pixels()/float64(len(crowd)), min(least, nearest.Len().Pixels())
	}
	return mean, least
}

var walled = &terrain.Map{Name: "walled", Tile: fixed.Pixels(200, 200), Rows: terrain.Lines(`
	####################
	#..................#
	#..##..........##..#
	#..#.....##.....#..#
	#..................#
	#......#....#......#
	#......#....#......#
	#..................#
	#......######......#
	#..................#
	#..#............#..#
	#..##..........##..#
	#.............######
	#.............#....#
	####################
`)}

func TestAHordeComesUnseenFromAllSidesAndKeepsApart(t *testing.T) {
	gt.Long(t)
	g := grunt(24, 28, Chase())
	var sides [4]int
	a := hunt(t, &game.Design{Field: fixed.Pixels(4000, 3000), View: fixed.Pixels(1920, 1080)},
		Seq(Wait(fixed.Second), Horde(g, 1000, Each(func(a Actor, _ int) {
			view := a.Game().View()
			side := slices.Index([]bool{a.Pos.X >= view.Max.X, a.Pos.Y >= view.Max.Y, a.Pos.X+a.Size.X <= view.Min.X, a.Pos.Y+a.Size.Y <= view.Min.Y}, true)
			if side < 0 {
				t.Fatalf("one is born in sight, at %v", a.Pos)
			}
			sides[side]++
		}))), walled)
	a.Run(1200)
	crowd := a.All("grunt")
	gt.Equal(t, "the horde", len(crowd), 1000)
	gt.Equal(t, "a side with few", slices.Min(sides[:]) < 50, false)
	if mean, least := closeness(crowd); mean < 23 || mean > 29 || least < 16 {
		t.Errorf("neighbours are %.1f px apart, and %.1f at least; want about 28", mean, least)
	}
	var shiver float64
	for _, e := range crowd {
		if shiver += e.Step.Len().Pixels() / 1000; middle(e).Sub(a.Player(1).Center()).Len() > 1100*fixed.Pixel {
			t.Fatalf("one is left behind at %v", e.Pos)
		}
	}
	if shiver > 1 {
		t.Errorf("round a ship at rest, they move %.2f px in a tick", shiver)
	}

	save, err := a.Save(nil)
	gt.Must(t, err)
	loaded, _, err := game.Load(a.Rules(), save)
	gt.Must(t, err)
	for _, w := range []*game.World{a.World, loaded} {
		gt.Must(t, w.ApplyKeys(1, wire.Right|wire.Up, 0))
		for range 120 {
			w.Step()
		}
	}
	gt.Equal(t, "the hash of a loaded world", loaded.Hash(), a.Hash())
}

func TestAHordeGetsIntoAnyField(t *testing.T) {
	box := &terrain.Map{Name: "box", Tile: fixed.Pixels(100, 100), Rows: terrain.Lines("########\n#....#.#\n#....###\n#......#\n#......#\n########")}
	for name, plugins := range map[string][]ecs.Plugin{"open": nil, "walled": {box}} {
		for _, s := range []Step{Chase(), Seq(Wait(fixed.Second/10), Chase())} {
			g := grunt(24, 0, s)
			a := hunt(t, &game.Design{Field: fixed.Pixels(800, 600)}, Seq(Horde(g, 100), Spawn(g, At(fixed.Pixels(900, 400)))), plugins...)
			a.Run(400)
			arrived := slices.DeleteFunc(a.All("grunt"), func(e wire.Entity) bool { return middle(e) != a.Player(1).Center() })
			gt.Equal(t, "those that reached the ship in the "+name+" field", len(arrived), 101)
		}
	}
}

func TestChasersFindTheGapInAScrollingMap(t *testing.T) {
	bar := &terrain.Map{Name: "bar", Speed: 40 * fixed.PixelPerSecond, At: fixed.Pixels(-1000, 0), Rows: slices.Repeat([]string{"#"}, 18)}
	bar.Rows[15] = "."
	a := hunt(t, &game.Design{}, Step{}, bar, grunt(24, 28, Chase()))
	for i := range 30 {
		a.Spawn("grunt", 1300, 30*i)
	}
	a.Run(720)
	for _, e := range a.All("grunt") {
		if middle(e).Sub(a.Player(1).Center()).Len() > 300*fixed.Pixel {
			t.Errorf("one is left at %v", e.Pos)
		}
	}
}

func TestACrowdOnOneSpotPartsAndMakesWay(t *testing.T) {
	g, brute := grunt(24, 28, Step{}), grunt(60, 200, Step{})
	g.Speed, brute.Speed, brute.Name = 0, 0, "brute"
	a := hunt(t, &game.Design{}, Step{}, g, brute)
	big := a.Spawn("brute", 900, 500)
	for range 300 {
		a.Spawn("grunt", 930, 530)
	}
	a.Run(600)
	if mean, least := closeness(a.All("grunt")); mean < 25 || least < 20 {
		t.Errorf("neighbours are %.1f px apart, and %.1f at least; want about 28", mean, least)
	}
	gt.Equal(t, "the brute's place", a.Enemy(big).Pos, fixed.Pixels(900, 500))
	for _, e := range a.All("grunt") {
		if gap := middle(e).Sub(a.Enemy(big).Center()).Len(); gap < 105*fixed.Pixel {
			t.Fatalf("one is %v from the brute, want 114 px", gap)
		}
	}
}

func TestMistakesInACrowdNameTheField(t *testing.T) {
	still, unitless := grunt(24, 0, Chase()), grunt(24, 0, Step{})
	still.Speed, unitless.Spacing = 0, 28
	for want, p := range map[string]ecs.Plugin{
		"needs a Speed":                        still,
		"its Spacing":                          unitless,
		"Chase does not take the option Aimed": grunt(24, 0, Chase(Aimed)),
		"Chase is given a Speed":               grunt(24, 0, Chase(Speed(0))),
		"Horde is given a count of 0":          grunt(24, 0, Horde(gt.Rock, 0)),
		"Horde is given no kind":               grunt(24, 0, Horde(nil, 1)),
	} {
		_, err := game.NewRules(p)
		gt.Says(t, err, want)
	}
}
