package sim

import (
	"cmp"
	"testing"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/bullet"
	"github.com/sortie-engine/sortie/systems/enemy"
	"github.com/sortie-engine/sortie/systems/script"
	"github.com/sortie-engine/sortie/systems/ship"
	"github.com/sortie-engine/sortie/systems/weapon"
)

const px, ms = fixed.Pixel, fixed.Millisecond

// trial is half a minute of one pilot with no waves, a small hitbox and health to spare.
func trial(t *testing.T, spawn string, plugins ...ecs.Plugin) Options {
	core := &ship.Gear[struct{}]{Name: "core", Born: func(s ship.Ship, _ *struct{}) {
		s.SetHitbox(components.Hitbox{Size: fixed.Pixels(24, 14)})
	}}
	rules := gt.Rules(t, gt.NoWaves+"ship.health = 10000\n", append(plugins, core)...)
	return Options{Rules: rules, Game: game.Options{Seed: 1, Spawn: spawn}, Players: 1, Speed: game.NormalSpeed, Ticks: 1800}
}

// everyTick is a plugin of one system.
func everyTick(name string, install func(w *ecs.World, g *systems.Game) func(*ecs.Rand), needs ...ecs.Plugin) ecs.Plugin {
	return ecs.NewPlugin(name, 1, func(w *ecs.World) {
		w.AddSystem(ecs.System{Name: name, Stage: ecs.Input, Run: install(w, systems.Of(w))})
	}, needs...)
}

var still = everyTick("still", func(_ *ecs.World, g *systems.Game) func(*ecs.Rand) {
	return func(*ecs.Rand) { g.Ships()[0].Keys, g.Ships()[0].Pos.Y = 0, 500*px }
})

func boss(steps ...script.Step) ecs.Plugin {
	return &enemy.Kind[struct{}]{Name: "boss", Health: 1_000_000, Size: fixed.Pixels(120, 120), Looks: gt.Box, Script: script.Seq(
		script.MoveTo(fixed.Pixels(1100, 540), 500*ms), script.Loop(steps...))}
}

// canyon scrolls walls with one gap, now high and now low.
var canyon = everyTick("canyon", func(w *ecs.World, g *systems.Game) func(*ecs.Rand) {
	kind := g.NewKind(wire.Kind{Name: "wall", Role: wire.RoleEnemyMissile, Size: fixed.Pixels(120, 700), Looks: gt.Box})
	return func(*ecs.Rand) {
		if n := int(w.Tick()); n%240 == 1 {
			kind.Spawn(fixed.Pixels(900, 380*(n/240%2)))
		}
		for _, t := range kind.Tables() {
			for i := range t.Entities() {
				b := &g.Body.Column(t)[i]
				b.Step.X = -3 * px
				b.Pos = b.Pos.Add(b.Step)
				if s, ok := g.ShipTouching(b); ok {
					g.DamageShip(s, 1, kind)
				}
			}
		}
	}
})

func TestPilotsDodge(t *testing.T) {
	needle := &bullet.Kind{Name: "needle"}
	for name, hazard := range map[string]ecs.Plugin{
		"curving rings": boss(script.Ring(needle, 40, script.Scatter(9*fixed.Degree), script.Turn(20*fixed.Degree, 0)), script.Wait(400*ms)),
		"beams":         boss(script.Beam(&bullet.Beam{Name: "lance"}, script.Aimed), script.Wait(2500*ms)),
		"walls":         canyon,
	} {
		spawn := "boss"
		if name == "walls" {
			spawn = ""
		}
		damage := func(plugins ...ecs.Plugin) int64 { return batch(t, trial(t, spawn, plugins...), 3, 1).wave(1).Damage }
		pilots, sitters := damage(hazard), damage(hazard, still)
		t.Logf("%s: pilots take %d, and ships that sit still %d", name, pilots, sitters)
		if sitters == 0 || 8*pilots > sitters {
			t.Errorf("among %s, pilots take more than an eighth of the damage of ships that sit still", name)
		}
	}
}

func TestPilotsTakePickupsAndNotTheirOwnPods(t *testing.T) {
	pod := &ship.Pod{Name: "pod", Looks: gt.Box, Offset: fixed.Pixels(90, -90)}
	coin := &ship.Pickup{Name: "coin", Looks: gt.Box, Needs: []ecs.Plugin{pod}, Taken: func(s ship.Ship) { s.Score++; pod.Give(s) }}
	mint := everyTick("mint", func(w *ecs.World, _ *systems.Game) func(*ecs.Rand) {
		return func(rng *ecs.Rand) {
			if w.Tick()%300 == 1 {
				coin.Drop(w, fixed.Vec{X: 900 * px, Y: ecs.Between(rng, 200*px, 900*px)})
			}
		}
	}, coin)
	if r := batch(t, trial(t, "", mint), 3, 1); r.Score < 14 {
		t.Errorf("pilots take %d of 18 coins", r.Score)
	}
}

func TestPilotsChargeAndPressButtons(t *testing.T) {
	var charged, bombs int
	pellet, nova := &bullet.Kind{Name: "pellet", Friendly: true}, &bullet.Kind{Name: "nova", Friendly: true}
	gun := &weapon.Kind{
		Name: "gun", Levels: []weapon.Level{{Every: 300 * ms, Volley: weapon.One(pellet)}},
		Charges: []weapon.Charge{{After: 2000 * ms, Volley: weapon.One(nova)}}, ChargeButton: ship.Button{Key: wire.Button1, Label: "A"},
	}
	gear := &ship.Gear[struct{}]{
		Name: "bomb", Needs: []ecs.Plugin{gun}, Button: ship.Button{Key: wire.Button3, Label: "B"},
		Born:    func(s ship.Ship, _ *struct{}) { gun.Arm(s, 1) },
		Pressed: func(s ship.Ship, _ *struct{}) { bombs += min(s.Game().ClearBullets(s.Center(), 150*px), 1) },
		Fired: func(s ship.Ship, _ *struct{}, shot ecs.Entity) {
			if s.Game().KindOf(shot).Name() == "nova" {
				charged++
			}
		},
	}
	curtain := boss(script.Fan(&bullet.Kind{Name: "orb", Size: fixed.Pixels(40, 40)}, 100, 140*fixed.Degree, script.Aimed), script.Wait(5000*ms))
	batch(t, trial(t, "boss", gear, curtain), 1, 1)
	if charged < 2 || bombs < 3 {
		t.Errorf("a pilot fires %d charges, and bombs %d of 6 curtains", charged, bombs)
	}
}

func TestAWonMatchIsNotLost(t *testing.T) {
	o := trial(t, "", everyTick("goal", func(w *ecs.World, g *systems.Game) func(*ecs.Rand) {
		return func(rng *ecs.Rand) {
			if w.Tick() == 100 {
				if rng.Chance(50 * fixed.Percent) {
					g.Win()
				} else {
					g.Lose()
				}
			}
		}
	}))
	if r := batch(t, o, 20, 2); r.Won == 0 || r.Lost == 0 || r.Won+r.Lost != 20 || r.wave(1).Lost != r.Lost {
		t.Errorf("the report is %+v", r)
	}
}

func TestPilotsPlayAsWellInEveryDirection(t *testing.T) {
	needle := &bullet.Kind{Name: "needle"}
	sprayer := &enemy.Kind[struct{}]{
		Name: "sprayer", Health: 60, Score: 100, Looks: gt.Box, Weight: 60, Speed: 100 * fixed.PixelPerSecond,
		Script: script.Loop(script.Fan(needle, 3, 20*fixed.Degree, script.Aimed, script.Turn(5*fixed.Degree, 0)), script.Wait(fixed.Second)),
	}
	var right *Report
	for i, design := range []*game.Design{
		{}, {Forward: fixed.Down}, {Forward: fixed.Left}, {Forward: fixed.Up},
		{Forward: fixed.Up, Field: fixed.Pixels(1080, 3000), View: fixed.Pixels(1080, 1920)},
	} {
		design.Name, design.BuiltinEnemies, design.BuiltinWaves, design.Plugins = "turned", true, true, []ecs.Plugin{sprayer}
		m, err := NewMatch(Options{Rules: gt.Rules(t, "ship.health = 10000", design), Game: game.Options{Seed: 1}, Players: 1, Speed: game.NormalSpeed, Ticks: 5400})
		gt.Must(t, err)
		report, err := m.Play(t.Context(), nil)
		gt.Must(t, err)
		right = cmp.Or(right, report)
		own, _ := m.World.Ship(1)
		if lost := 10000 - own.Health; report.Score < max(right.Score*2/3, 1500) || lost > 200 {
			t.Errorf("in design %d, the pilot scored %d and lost %d health; to the right it scored %d", i, report.Score, lost, right.Score)
		}
		t.Log(i, report.Score, 10000-own.Health)
	}
}
