package sim

import (
	"strings"
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/enemy"
	"github.com/sortie-engine/sortie/systems/script"
	"github.com/sortie-engine/sortie/systems/ship"
	"github.com/sortie-engine/sortie/systems/terrain"
)

const pps = fixed.PixelPerSecond

var allControls = map[string]ship.Controls{
	"two sticks": ship.TwinStick,
	"ice":        {Analog: true, Aim: true, Accel: 300 * pps, Drag: 60 * pps},
	"thrust":     {Turn: 240 * fixed.Degree, Accel: 400 * pps, Drag: 60 * pps},
}

// post stands still at a place, and the ship starts at another.
func post(at, start fixed.Vec) ecs.Plugin {
	kind := &enemy.Kind[struct{}]{Name: "post", Health: 1, Score: 1, Size: fixed.Pixels(90, 90), Looks: gt.Box, Script: script.Wait(200 * fixed.Second)}
	return everyTick("posting", func(w *ecs.World, g *systems.Game) func(*ecs.Rand) {
		return func(*ecs.Rand) {
			if w.Tick() == 1 {
				g.Kind("post").Spawn(at)
				g.Ships()[0].Pos = start
			}
		}
	}, kind)
}

func TestPilotsGoRoundWallsToWhatTheyCannotSee(t *testing.T) {
	maze := &terrain.Map{Name: "maze", Tile: fixed.Pixels(120, 120), Rows: terrain.Lines(`
		................
		................
		..#####...####..
		......#...#.....
		......#...#.....
		......#...#.....
		..#####...####..
	`)}
	for name, controls := range allControls {
		for _, forward := range []fixed.Angle{fixed.Right, fixed.Up} {
			design := &game.Design{Name: "maze", Field: fixed.Pixels(1920, 1080), Forward: forward, Controls: controls}
			o := trial(t, "", design, maze, post(fixed.Pixels(1400, 500), fixed.Pixels(600, 520)))
			o.Ticks = 3600
			gt.Equal(t, "the posts shot with "+name, batch(t, o, 3, 1).Score, 3)
		}
	}
}

func TestPilotsSearchAFieldThatIsLargerThanTheView(t *testing.T) {
	design := &game.Design{Name: "wide", Field: fixed.Pixels(4000, 2000), View: fixed.Pixels(1920, 1080), Controls: ship.TwinStick}
	o := trial(t, "", design, post(fixed.Pixels(3500, 300), fixed.Pixels(2000, 1000)))
	o.Ticks = 7200
	gt.Equal(t, "the posts shot", batch(t, o, 1, 1).Score, 1)
}

func TestPilotsThreadAMapThatScrolls(t *testing.T) {
	// Walls across the way, whose gaps are on either side by turns.
	rows := make([]string, 18)
	for y := range rows {
		near, far := "#", "."
		if y < 3 || y > 7 {
			far = "#"
		}
		if y > 9 && y < 15 {
			near = "."
		}
		rows[y] = strings.Repeat(near+"......."+far+".......", 4)
	}
	turned := make([]string, len(rows[0]))
	for x := range turned {
		for _, row := range rows {
			turned[x] += row[x : x+1]
		}
	}
	for forward, rows := range map[fixed.Angle][]string{fixed.Right: rows, fixed.Up: turned} {
		damage := func(plugins ...ecs.Plugin) int64 {
			slalom := &terrain.Map{Name: "slalom", Rows: rows, Speed: 180 * pps}
			return batch(t, trial(t, "", append(plugins, &game.Design{Name: "slalom", Forward: forward}, slalom)...), 3, 1).wave(1).Damage
		}
		idle := everyTick("idle", func(_ *ecs.World, g *systems.Game) func(*ecs.Rand) { return func(*ecs.Rand) { g.Ships()[0].Keys = 0 } })
		if pilots, sitters := damage(), damage(idle); pilots != 0 || sitters == 0 {
			t.Errorf("flying at %v, pilots take %d, and ships that sit still %d", forward, pilots, sitters)
		}
	}
}

func TestPilotsWithInertiaDodge(t *testing.T) {
	rock := &enemy.Kind[struct{}]{Name: "rock", Health: 1_000_000, Size: fixed.Pixels(70, 70), Looks: gt.Box, Speed: 200 * pps}
	hail := everyTick("hail", func(w *ecs.World, g *systems.Game) func(*ecs.Rand) {
		return func(*ecs.Rand) {
			if s := g.Ships()[0]; w.Tick()%90 == 1 {
				g.Kind("rock").Spawn(s.Pos.Add(fixed.Pixels(600, -20)))
			}
		}
	}, rock)
	for name, controls := range allControls {
		damage := func(plugins ...ecs.Plugin) int64 {
			return batch(t, trial(t, "", append(plugins, &game.Design{Name: "rocks", Controls: controls}, hail)...), 3, 1).wave(1).Damage
		}
		pilots, sitters := damage(), damage(still)
		t.Logf("%s: pilots take %d, and ships that sit still %d", name, pilots, sitters)
		if sitters == 0 || 8*pilots > sitters {
			t.Errorf("with %s, pilots take more than an eighth of the damage of ships that sit still", name)
		}
	}
}
