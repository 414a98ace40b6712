package systems_test

import (
	"slices"
	"testing"

	arche "github.com/mlange-42/arche/ecs"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems"
)

var coin = wire.Kind{Name: "coin", Size: fixed.Pixels(10, 10), Looks: gt.Box}

func withGame(install func(g *systems.Game)) ecs.Plugin {
	return ecs.NewPlugin("mine", 1, func(w *ecs.World) { install(systems.Of(w)) })
}

func TestAPluginsKindFliesSyncsAndLeaves(t *testing.T) {
	a := gt.New(t, 0, "", withGame(func(g *systems.Game) {
		g.NewKind(coin, g.Motion).OnSpawn(func(e ecs.Entity) {
			g.Motion.Get(e).Velocity.X = -60 * pps
			*g.Display.Get(e) = components.Display{Look: 2, Angle: -fixed.Down, Values: [4]int32{9}}
		})
	}))
	e, index := a.Spawn("coin", 0, 500), a.Game.Kind("coin").Index()
	a.Run(10)
	gt.Equal(t, "the catalogue's entry", a.Rules().Catalogue().Kinds[index].Name, "coin")
	gt.Equal(t, "the coin", a.All("coin")[0], wire.Entity{
		ID: e.ID(), Kind: index, Look: 2, Angle: 192, Pos: fixed.Pixels(-10, 500), Step: fixed.Pixels(-1, 0), Values: [4]int32{9},
		Size: fixed.Pixels(10, 10), Hitbox: fixed.Pixels(10, 10), Rotation: fixed.Up,
	})
	a.Step()
	gt.Equal(t, "coins", len(a.All("coin")), 0)
}

func TestAllPassesOverWhatItsLoopRemovesOrSpawns(t *testing.T) {
	var coins, met []ecs.Entity
	a := gt.New(t, 0, "", ecs.NewPlugin("mine", 1, func(w *ecs.World) {
		kind := systems.Of(w).NewKind(coin)
		w.AddSystem(ecs.System{Name: "mine", Stage: ecs.Enemies, Run: func(*ecs.Rand) {
			for e := range kind.All() {
				met = append(met, e)
				w.Remove(coins[1])
				kind.Spawn(fixed.Pixels(500, 500))
			}
		}})
	}))
	for range 3 {
		coins = append(coins, a.Spawn("coin", 500, 500))
	}
	a.Step()
	if want := []ecs.Entity{coins[0], coins[2]}; !slices.Equal(met, want) {
		t.Errorf("the loop met %v, want %v", met, want)
	}
}

func TestPlayersAreToldOfNothingBeyondAMillionPixels(t *testing.T) {
	a := gt.New(t, 0, "")
	a.Spawn("rock", 5_000_000, -5_000_000)
	gt.Equal(t, "the position", a.All("rock")[0].Pos, fixed.Pixels(999_999, -999_999))
}

func TestAPluginsEventsReachClientsUpToTheLimit(t *testing.T) {
	a := gt.New(t, 0, "", ecs.NewPlugin("noise", 1, func(w *ecs.World) {
		bang := systems.Of(w).NewEvent("bang")
		w.AddSystem(ecs.System{Name: "noise", Stage: ecs.Input, Run: func(*ecs.Rand) {
			for i := range int32(2000) {
				bang(wire.Event{Value: i})
			}
		}})
	}))
	a.Step()
	gt.Equal(t, "events", len(a.Events()), 1024)
	gt.Equal(t, "the second", a.Events()[1], wire.Event{Name: "bang", Tick: 1, Value: 1})
	gt.Equal(t, "the catalogue having it", slices.Contains(a.Rules().Catalogue().Events, "bang"), true)
}

func TestMistakesAreCaughtAtStartUp(t *testing.T) {
	changed := func(change func(k *wire.Kind)) func(*systems.Game) {
		k := coin
		change(&k)
		return func(g *systems.Game) { g.NewKind(k) }
	}
	script := func(int, *ecs.Rand) {}
	for want, install := range map[string]func(g *systems.Game){
		`kind "ship": two kinds have that Name`:      changed(func(k *wire.Kind) { k.Name = "ship" }),
		`kind "coin": its Size must be`:              changed(func(k *wire.Kind) { k.Size = fixed.Vec{X: 10, Y: 10} }),
		`kind "coin": its Role is reserved`:          changed(func(k *wire.Kind) { k.Role = wire.RoleShip }),
		`its Role needs the component Hull`:          changed(func(k *wire.Kind) { k.Role = wire.RoleEnemy }),
		`kind "coin": its Role needs the components`: func(g *systems.Game) { k := coin; k.Role = wire.RolePlayerMissile; g.NewKind(k, g.Missile) },
		`there is no kind "ghost"`:                   func(g *systems.Game) { g.Kind("ghost") },
		`did you mean "bomber"?`:                     func(g *systems.Game) { g.Kind("bommer") },
		`two events have the name "died"`:            func(g *systems.Game) { g.NewEvent("died") },
		`wave 3 cannot take this script`:             func(g *systems.Game) { g.ScriptWave(3, script); g.ScriptWave(3, script) },
		`another plugin directs the waves`:           func(g *systems.Game) { g.DirectWaves(script); g.DirectWaves(script) },
	} {
		_, err := game.NewRules(withGame(install))
		gt.Says(t, err, `plugin "mine"`, want)
	}
}

func TestARecklessSystemDoesNoHarm(t *testing.T) {
	reckless := ecs.NewPlugin("reckless", 1, func(w *ecs.World) {
		g := systems.Of(w)
		self := ecs.Register[ecs.Entity](w)
		enemies := arche.All(g.Flight.ID())
		w.AddSystem(ecs.System{Name: "reckless", Stage: ecs.Enemies, Run: func(*ecs.Rand) {
			q := w.ArcheQuery(enemies)
			if w.Tick() > 1 || !q.Next() {
				return
			}
			for i := range 1000 {
				g.FireEnemyMissile(nil, fixed.Pixels(600+i, 900), fixed.Velocity{X: -600 * pps})
			}
			e := *(*ecs.Entity)(q.Get(self.ID()))
			w.Remove(e)
			w.Remove(e)
		}})
	})
	a := gt.New(t, 1, "", reckless)
	first, second := a.Spawn("rock", 500, 500), a.Spawn("rock", 600, 100)
	a.Step()
	gt.Equal(t, "missiles", len(a.All("enemy-missile")), 1000)
	gt.Equal(t, "the first rock being left", a.Has(first), false)
	gt.Equal(t, "rocks", a.Game.Kind("rock").Count(), 1)
	gt.Equal(t, "the second rock's place", a.Enemy(second).Pos, fixed.Pixels(600, 100))

	a.Hold(1, wire.Shoot)
	a.Run(200)
	gt.Equal(t, "missiles later", len(a.All("enemy-missile")), 0)
	gt.Equal(t, "the score as the game goes on", a.Player(1).Score, 7)
}
