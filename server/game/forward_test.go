package game_test

import (
	"fmt"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems/bullet"
	"github.com/sortie-engine/sortie/systems/enemy"
	"github.com/sortie-engine/sortie/systems/script"
	"github.com/sortie-engine/sortie/systems/ship"
	"github.com/sortie-engine/sortie/systems/stage"
	"github.com/sortie-engine/sortie/systems/terrain"
	"github.com/sortie-engine/sortie/systems/weapon"
)

var directions = map[string]fixed.Angle{"right": fixed.Right, "down": fixed.Down, "left": fixed.Left, "up": fixed.Up}

func designed(t *testing.T, d *game.Design, tuning string, players int) gt.Arena {
	t.Helper()
	d.Name = "test"
	return gt.From(t, gt.Rules(t, tuning, d), game.Options{Seed: 7}, players)
}

// playTurned plays the built-in enemies, a weapon, pick-ups, walls and a script, and
// returns a line for each second with all bodies as if the game flew to the right.
func playTurned(t *testing.T, forward fixed.Angle) (seconds []string, kinds map[string]bool) {
	dart, ball := &bullet.Kind{Name: "dart", Friendly: true}, &bullet.Kind{Name: "ball"}
	gun := &weapon.Kind{Name: "gun", Levels: []weapon.Level{{Every: fixed.Second, Volley: []weapon.Shot{
		{Bullet: dart, Offset: fixed.Pixels(5, -20), Course: wire.Course{Heading: 10 * fixed.Degree, Turn: -15 * fixed.Degree}},
	}}}}
	gift := &ship.Pickup{Name: "gift", Looks: gt.Box, Chance: fixed.One, Taken: gun.Give, Needs: []ecs.Plugin{gun}}
	wall := &terrain.Wall{Name: "wall", Size: fixed.Pixels(60, 40)}
	turret := &enemy.Kind[struct{}]{
		Name: "turret", Health: 90, Looks: gt.Box, Speed: 90 * fixed.PixelPerSecond, Weight: 20,
		Script: script.Loop(script.Fire(ball), script.Wait(fixed.Second)),
	}
	cave := &stage.Wave{Name: "cave", Number: 6, Script: wall.Scroll(200*fixed.PixelPerSecond, "###.#", ".#")}
	d := &game.Design{Forward: forward, BuiltinEnemies: true, BuiltinWaves: true, Plugins: []ecs.Plugin{gift, turret, cave}}
	a := designed(t, d, "ship.health = 100000\nwaves.first = 1\nwaves.min_interval = 2\nwaves.max_interval = 3", 2)
	field, rng := &rules.Of(a.Engine()).Field, ecs.NewRand(1, "keys")
	for i, s := range a.Game.Ships() {
		s.Pos = field.Place(field.Area(), fixed.Pixels(300, 300+400*i), s.Size)
	}
	armed, _ := ship.Get(a.Engine(), 2)
	gun.Give(armed)
	kinds = map[string]bool{}
	for range 50 {
		for id := wire.PlayerID(1); id <= 2; id++ {
			way := field.Turn(fixed.Vec{X: ecs.Between[fixed.Length](rng, -1, 1), Y: ecs.Between[fixed.Length](rng, -1, 1)})
			a.Hold(id, wire.Shoot|[]wire.Keys{wire.Left, 0, wire.Right}[way.X+1]|[]wire.Keys{wire.Up, 0, wire.Down}[way.Y+1])
		}
		a.Run(60)
		var lines []string
		for _, e := range a.Snapshot(nil) {
			name := a.Game.Kinds()[e.Kind].Name()
			kinds[name] = true
			lines = append(lines, fmt.Sprintln(e.ID, name, e.Health, field.Unturned(&components.Body{Pos: e.Pos, Step: e.Step, Size: e.Size})))
		}
		slices.Sort(lines)
		seconds = append(seconds, fmt.Sprint(lines))
	}
	return seconds, kinds
}

func TestAGamePlaysAlikeInEveryDirection(t *testing.T) {
	want, kinds := playTurned(t, fixed.Right)
	for _, name := range []string{"basic", "tracker", "zigzag", "fast", "bomber", "turret", "ball", "dart", "gift", "wall", "player-missile", "enemy-missile"} {
		if !kinds[name] {
			t.Errorf("the match had no %s", name)
		}
	}
	for name, forward := range directions {
		got, _ := playTurned(t, forward)
		for i := range want {
			if got[i] != want[i] {
				t.Errorf("flying %s, second %d is\n%s\nwant\n%s", name, i+1, got[i], want[i])
				break
			}
		}
	}
}

func TestAVerticalGameIsLaidOutOnTheScreen(t *testing.T) {
	giant := &enemy.Kind[struct{}]{Name: "giant", Health: 1, Looks: gt.Box, Size: fixed.Pixels(100, 300), Speed: 60 * fixed.PixelPerSecond}
	a := designed(t, &game.Design{Field: fixed.Pixels(810, 1080), Forward: fixed.Up, Plugins: []ecs.Plugin{giant}}, "", 3)
	for i, x := range []int{390, 490, 290} {
		gt.Equal(t, "a ship", *a.Game.Ships()[i].Body, components.Body{Pos: fixed.Pixels(x, 916), Size: fixed.Pixels(30, 64)})
	}
	a.Hold(1, wire.Shoot)
	a.Game.Schedule(a.Game.Kind("giant"), a.Game.Birthplace(200*fixed.Pixel), 0)
	a.Step()
	gt.Equal(t, "the giant's birthplace", a.All("giant")[0].Pos, fixed.Pixels(200, -330))
	a.Step()
	gt.Equal(t, "the giant's step", a.All("giant")[0].Step, fixed.Pixels(0, 1))
	gt.Equal(t, "the missile's step", a.All("player-missile")[0].Step, fixed.Pixels(0, -10))
	gt.Equal(t, "the missile's nose", a.Rules().Catalogue().Kinds[a.Game.Kind("player-missile").Index()].Looks[0].Sprite[0], ".oo.")
}

func TestAPatternsDownIsBackwards(t *testing.T) {
	files := fstest.MapFS{"p.xml": {Data: []byte(`<bulletml type="vertical"><action label="top"><fire>
		<direction type="absolute">180</direction><bullet><action><accel><horizontal>1</horizontal><term>1</term></accel></action></bullet>
	</fire><wait>100</wait></action></bulletml>`)}}
	for forward, want := range map[fixed.Angle]fixed.Vec{
		fixed.Up: fixed.Pixels(3, 3), fixed.Right: fixed.Pixels(-3, 3), fixed.Down: fixed.Pixels(-3, -3), fixed.Left: fixed.Pixels(3, -3),
	} {
		gun := &enemy.Kind[struct{}]{Name: "gun", Health: 1, Looks: gt.Box, Script: script.Pattern(files, "p.xml", &bullet.Kind{Name: "ball"})}
		a := designed(t, &game.Design{Forward: forward, Plugins: []ecs.Plugin{gun}}, "", 1)
		a.Spawn("gun", 500, 500)
		a.Run(10)
		gt.Equal(t, "the bullet's step", a.All("ball")[0].Step, want)
	}
}

func TestAMistakeInTheLayoutNamesItsField(t *testing.T) {
	for want, d := range map[string]*game.Design{
		"its Forward must be":           {Forward: 45 * fixed.Degree},
		"its Forward must be fixed":     {Forward: 90},
		"its Field must be":             {Field: fixed.Vec{X: 810, Y: 1080}},
		"its Field must be 100":         {Field: fixed.Pixels(810, 0)},
		"its Field must be 100 to":      {Field: fixed.Pixels(1_000_000, 1000)},
		"its View must be":              {View: fixed.Pixels(-800, 600)},
		"must fit in its Field of 1920": {View: fixed.Pixels(1000, 1200)},
		"game.view must not be more":    {View: fixed.Pixels(1000, 1000), Tuning: "game.field = [900, 900]"},
	} {
		d.Name = "test"
		_, err := game.NewRules(d)
		gt.Says(t, err, `"test"`, want)
	}
}
