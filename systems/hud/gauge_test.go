package hud_test

import (
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems/hud"
	"github.com/sortie-engine/sortie/systems/ship"
)

// shown returns what clients are told of a readout, by player.
func shown(a gametest.Arena, kind string) map[int32]int32 {
	numbers := map[int32]int32{}
	for _, r := range a.Readings() {
		if r.Name == kind {
			numbers[int32(r.Player)] = int32(r.Number)
		}
	}
	return numbers
}

func shipOf(a gametest.Arena, player wire.PlayerID) ship.Ship {
	s, _ := ship.Get(a.Engine(), player)
	return s
}

func TestEachPlayerHasANumberWithinItsLimits(t *testing.T) {
	bombs := &hud.Gauge{Name: "bombs", Start: 2, Max: 3}
	a := gametest.New(t, 2, "", bombs)
	gametest.Equal(t, "after adding 5", bombs.Of(shipOf(a, 1)).Add(5), 3)
	gametest.Equal(t, "spending 3 of 2", bombs.Of(shipOf(a, 2)).Spend(3), false)
	gametest.Equal(t, "spending 1 of 2", bombs.Of(shipOf(a, 2)).Spend(1), true)
	a.Run(1)
	own, _ := a.Readings().Get("gauge-bombs", 2)
	gametest.Equal(t, "player 2's, by name", own.Number, 1)
	gametest.Equal(t, "the things on the field", len(a.Snapshot(nil)), 2)
	gametest.Equal(t, "entities", len(shown(a, "gauge-bombs")), 2)
	gametest.Equal(t, "player 1", shown(a, "gauge-bombs")[1], 3)
	gametest.Equal(t, "player 2", shown(a, "gauge-bombs")[2], 1)
}

func TestASeatsNextHolderStartsAfresh(t *testing.T) {
	bombs := &hud.Gauge{Name: "bombs", Start: 2}
	for ticksBetween := range 2 {
		a := gametest.New(t, 1, "", bombs)
		bombs.Of(shipOf(a, 1)).Set(9)
		a.Run(1)
		gametest.Must(t, a.RemovePlayer(1))
		a.Run(ticksBetween)
		gametest.Equal(t, "entities with nobody there", len(shown(a, "gauge-bombs")), 1-ticksBetween)
		_, err := a.AddPlayer(7)
		gametest.Must(t, err)
		a.Run(1)
		gametest.Equal(t, "the newcomer's", shown(a, "gauge-bombs")[1], 2)
	}
}

func TestReadoutsWorkAtTheEntityLimitAndAllocateNothing(t *testing.T) {
	health := &hud.Gauge{Name: "health", Read: func(s ship.Ship) int { return s.Health }}
	ticks := &hud.Gauge{Name: "ticks", Shared: true, ReadShared: func(w *ecs.World) int { return int(w.Tick()) }}
	hello := &hud.Banner{Name: "hello", Text: "Hello"}
	a := gametest.New(t, 1, "[game]\nentity_limit = 100\n", health, ticks, hello)
	for range 100 {
		a.Spawn("rock", 900, 900)
	}
	a.Player(1).Health = 42
	hello.Show(a.Engine())
	a.Run(7)
	gametest.Equal(t, "health", shown(a, "gauge-health")[1], 42)
	gametest.Equal(t, "ticks", shown(a, "gauge-ticks")[0], 7)
	gametest.Equal(t, "the banner", hello.Showing(a.Engine()), true)
	gametest.Equal(t, "allocations", testing.AllocsPerRun(20, func() { hello.Show(a.Engine()); a.Step() }), 0)
}

func TestAGaugeBringsWhatItReads(t *testing.T) {
	lives := &hud.Gauge{Name: "lives", Needs: []ecs.Plugin{&ship.Lives{Count: 4}}, Read: ship.Ship.Lives}
	a := gametest.New(t, 1, "", lives)
	a.Run(1)
	gametest.Equal(t, "the lives", shown(a, "gauge-lives")[1], 4)
}

func TestOnlyASharedGaugeHasANumberForTheMatch(t *testing.T) {
	own, shared := &hud.Gauge{Name: "own"}, &hud.Gauge{Name: "shared", Shared: true}
	a := gametest.New(t, 2, "", own, shared)
	shared.Of(shipOf(a, 1)).Add(1)
	shared.Of(shipOf(a, 2)).Add(2)
	gametest.Equal(t, "the shared number", shared.In(a.Engine()).Get(), 3)
	defer func() {
		err, _ := recover().(error)
		gametest.Says(t, err, `"own" is not Shared`)
	}()
	own.In(a.Engine())
}

func TestABannerReplacesTheLastAndEnds(t *testing.T) {
	first := &hud.Banner{Name: "first", Text: "One"}
	second := &hud.Banner{Name: "second", Text: "Bonus {}", Lifetime: fixed.Second}
	a := gametest.New(t, 1, "", first, second)
	first.Show(a.Engine())
	second.ShowNumber(a.Engine(), 500)
	a.Run(59)
	gametest.Equal(t, "first", len(shown(a, "banner-first")), 0)
	gametest.Equal(t, "second's number", shown(a, "banner-second")[0], 500)
	a.Run(1)
	gametest.Equal(t, "second after its time", len(shown(a, "banner-second")), 0)
}

func TestMistakesAreNamed(t *testing.T) {
	for want, p := range map[string]ecs.Plugin{
		"a Bar needs one":  &hud.Gauge{Name: "a", Style: hud.Bar},
		"its Start is 4":   &hud.Gauge{Name: "a", Start: 4, Max: 3},
		"one line":         &hud.Gauge{Name: "a", Label: "two\nlines"},
		"by ReadShared":    &hud.Gauge{Name: "a", Shared: true, Read: ship.Ship.Lives},
		"the Name":         &hud.Gauge{},
		"needs a Text":     &hud.Banner{Name: "a"},
		"give it a unit":   &hud.Banner{Name: "a", Text: "A", Lifetime: 3},
		"is not 0xRRGGBB":  &hud.Banner{Name: "a", Text: "A", Color: 1 << 24},
		"the limit is 200": &hud.Banner{Name: "a", Text: string(make([]byte, 201))},
	} {
		_, err := game.NewRules(p)
		gametest.Says(t, err, want)
	}
}
