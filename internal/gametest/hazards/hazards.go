// Package hazards has a scene for each kind of thing that hurts a ship, for
// tests that hold what clients foresee to what then happens.
package hazards

import (
	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/bullet"
	"github.com/sortie-engine/sortie/systems/enemy"
	"github.com/sortie-engine/sortie/systems/script"
	"github.com/sortie-engine/sortie/systems/terrain"
)

const (
	ms  = fixed.Millisecond
	deg = fixed.Degree
	pps = fixed.PixelPerSecond
)

var (
	orb   = &bullet.Kind{Name: "orb", Speed: 420 * pps, Size: fixed.Pixels(24, 24), Lifetime: 4 * fixed.Second}
	spark = &bullet.Kind{Name: "spark", Speed: 420 * pps, Lifetime: 1600 * ms}
	silk  = &bullet.Kind{Name: "silk", Speed: 420 * pps, Ribbon: 900 * ms}
	lance = &bullet.Beam{Name: "lance", Lifetime: 900 * ms, Every: 100 * ms}
	looks = []enemy.Look{{Shape: "box"}}
	drone = &enemy.Kind[struct{}]{Name: "drone", Health: 1, Looks: looks, Speed: 170 * pps, Move: func(e enemy.Enemy, _ *struct{}) {
		e.Pos.Y = e.Base + fixed.Scale(90*fixed.Pixel, (150*deg).Over(e.Age).Sin())
	}}
	dart  = &enemy.Kind[struct{}]{Name: "dart", Health: 1, Looks: looks, Size: fixed.Pixels(48, 32), Speed: 360 * pps}
	hound = &enemy.Kind[struct{}]{Name: "hound", Health: 1, Looks: looks, Speed: 200 * pps, Script: script.Chase()}
	flail = &enemy.Kind[struct{}]{Name: "flail", Health: 1, Looks: looks}
	ray   = &bullet.Beam{Name: "ray", Lifetime: 8 * fixed.Second, Every: 100 * ms}
	stone = &terrain.Wall{Name: "stone", Every: 100 * ms}
	posts = &terrain.Map{Name: "posts", Speed: 240 * pps, Rows: []string{"", "", "", "", "#..#..#..#..#..#..#"}}
)

// A Scene is what a gun does, again and again, to a ship at about 700 px.
type Scene struct {
	Name string
	// Speed is the game's, in percent.
	Speed int
	// Slack is by how many pixels the page may miss where the hazard is.
	Slack  int
	script script.Step
}

func every(d fixed.Duration, steps ...script.Step) script.Step {
	return script.Loop(script.Seq(steps...), script.Wait(d))
}

var (
	sweep     = every(2100*ms, script.Beam(lance, script.Aimed, script.Veer(-12*deg), script.Turn(25*deg, 700*ms)))
	seekers   = every(500*ms, script.Fire(orb, script.Veer(40*deg), script.Accel(110*pps, 500*pps), script.Then(script.During(script.Wait(1550*ms), script.Home(75*deg)))))
	swoop     = script.Through(360*pps, fixed.Pixels(1500, 200), fixed.Pixels(1000, 250), fixed.Pixels(730, 520), fixed.Pixels(950, 800), fixed.Pixels(2100, 850))
	fromAbove = script.Beam(ray, script.At(fixed.Pixels(1000, 0)), script.Aimed)
)

// whirl has the gun swing a new flail through the ship's place.
func whirl(a script.Actor) {
	if e, ok := a.Game().Kind("flail").Spawn(fixed.Vec{}); ok {
		a.Game().Attach(e, components.Attachment{Carrier: a.Entity, Radius: 680 * fixed.Pixel, Angle: 90 * deg, Turn: 60 * deg})
	}
}

// swarm adds so many drones, above and below the ship, that clients get them all by dead reckoning.
func swarm(a script.Actor) {
	for i := range 24 {
		a.Game().Kind("drone").Spawn(fixed.Pixels(1400+i/2*8, 100+i%2*800))
	}
}

// Scenes has one for each kind of hazard.
var Scenes = []Scene{
	{"straight bullets", 100, 1, every(300*ms, script.Fan(orb, 3, 10*deg, script.Aimed))},
	{"curving bullets", 100, 1, every(300*ms, script.Fan(orb, 5, 30*deg, script.Aimed, script.Veer(-20*deg), script.Turn(25*deg, 0)))},
	{"bullets that burn out", 100, 1, every(200*ms, script.Fan(spark, 3, 8*deg, script.Aimed))},
	{"seekers", 100, 1, seekers},
	{"a cloud of seekers", 100, 1, every(250*ms, script.Fan(orb, 7, 90*deg, script.Aimed, script.Then(script.During(script.Wait(1550*ms), script.Home(75*deg)))))},
	{"seekers in a quick game", 130, 4, seekers},
	{"ribbons", 100, 1, every(700*ms, script.Fan(silk, 3, 20*deg, script.Aimed, script.Veer(-50*deg), script.Turn(55*deg, 0)))},
	{"ribbons that home", 100, 1, every(700*ms, script.Fire(silk, script.Veer(40*deg), script.Then(script.During(script.Wait(1550*ms), script.Home(75*deg)))))},
	{"beams", 100, 1, every(2100*ms, script.Beam(lance, script.Aimed))},
	{"sweeping beams", 100, 12, sweep},
	{"sweeping beams in a quick game", 170, 12, sweep},
	{"beams from a point", 100, 12, every(2100*ms, script.Beam(lance, script.At(fixed.Pixels(700, 0)), script.Aimed, script.Turn(-8*deg, 0)))},
	{"beams from a moving gun", 100, 2, script.Together(script.Steer(script.Veer(90*deg), script.Speed(35*pps)), script.Seq(script.Wait(500*ms), sweep))},
	{"enemies in line", 100, 1, every(600*ms, script.Spawn(dart))},
	{"enemies that weave", 100, 22, every(600*ms, script.Spawn(drone))},
	{"enemies that weave in a crowd", 100, 14, every(600*ms, script.Spawn(drone), script.Call(swarm))},
	{"enemies in a hairpin", 100, 24, every(3*fixed.Second, script.Formation(dart, 4, 500*ms, swoop))},
	{"enemies that chase", 100, 8, every(900*ms, script.Spawn(hound))},
	{"enemies in orbit", 100, 1, script.Together(script.Spawn(flail, script.At(fixed.Pixels(1800, 50))), every(600*ms, script.Call(whirl)))},
	{"walls", 100, 1, stone.Scroll(300*pps, "", "", "", "", "", "", "", "#...#...#...#", "#...#...#...#")},
	{"beams between walls", 100, 2, script.Together(stone.Scroll(240*pps, posts.Rows...), fromAbove)},
	{"beams between tiles", 100, 2, script.Together(posts.Scroll(), fromAbove)},
}

// Ticks is how long a scene is worth playing.
const Ticks = 600

// World starts the scene, with a ship that outlasts it. Its ticks wrap on the way.
func (s *Scene) World() (*game.World, error) {
	gun := &enemy.Kind[struct{}]{Name: "gun", Health: 1, Looks: looks, Script: script.Seq(script.MoveTo(fixed.Pixels(1400, 520), 0), script.Wait(800*ms), s.script)}
	rules, err := game.NewRules(gun)
	if err == nil {
		rules, err = rules.Tune([]byte("waves.first = 1000\nship.start = [700, 500]\nship.health = 100000"))
	}
	if err != nil {
		return nil, err
	}
	w, err := game.New(rules, game.Options{Seed: 1, FirstTick: 1<<32 - 300})
	if err != nil {
		return nil, err
	}
	w.SetSpeed(s.Speed)
	systems.Of(w.Engine()).Kind("gun").Spawn(fixed.Pixels(1400, 500))
	_, err = w.AddPlayer(1)
	return w, err
}

// Keys are those of a pilot who dodges to and fro, at a tick of a scene.
func Keys(tick int) wire.Keys {
	dodge := []wire.Keys{wire.Up, 0, wire.Down | wire.Right, wire.Down, 0, wire.Up | wire.Left}
	return dodge[tick/17%len(dodge)]
}
