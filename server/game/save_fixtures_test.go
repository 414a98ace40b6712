package game_test

import (
	"errors"
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/bullet"
	"github.com/sortie-engine/sortie/systems/enemy"
	"github.com/sortie-engine/sortie/systems/script"
	"github.com/sortie-engine/sortie/systems/stage"
)

var addFixtures = flag.Bool("add-fixtures", false, "write the saves that are missing from testdata")

// loadFixture loads a file that guards the promise that saves keep loading. It
// is never written again: if it fails, the change is at fault. A renamed type
// or field needs the tag `was`.
func loadFixture(t *testing.T, name string, rules *game.Rules, play func() *game.World) *game.World {
	path := filepath.Join("testdata", name)
	data, err := os.ReadFile(path)
	if *addFixtures && errors.Is(err, fs.ErrNotExist) {
		data = save(t, play())
		err = os.WriteFile(path, data, 0o644)
	}
	gt.Must(t, err)
	w, changes, err := game.Load(rules, data)
	gt.Must(t, err)
	for _, change := range changes {
		if !strings.Contains(change, " new") && !strings.Contains(change, "now has the component") {
			t.Errorf("something was lost: %s", change)
		}
	}
	return w
}

func TestTheSavedBuiltInMatchGoesOnAsItDid(t *testing.T) {
	w := loadFixture(t, "v1-built-in.world", gt.Rules(t, ""), func() *game.World {
		rules, err := gt.Rules(t, "waves.growth = 4\nship.speed = 333.33").AtVersion(1)
		gt.Must(t, err)
		w := gt.From(t, rules, game.Options{Seed: 1<<64 - 3, Wave: 5, Invulnerable: true, FirstEntityID: 1<<32 - 50}, 4).World
		disturb(w, 1, 1000)
		return w
	})
	gt.Equal(t, "the hash", w.Hash(), 0xd792244a2dd7c4a6)
	for range 1800 {
		w.Step()
	}
	gt.Equal(t, "the hash 1,800 ticks on", w.Hash(), 0xc040f928af513782)
}

type savedBossState struct{ Rounds int }

func TestTheSavedBossFinishesItsScript(t *testing.T) {
	const second = fixed.Second
	needle, lance := &bullet.Kind{Name: "needle"}, &bullet.Beam{Name: "lance"}
	boss := &enemy.Kind[savedBossState]{
		Name: "warden", Health: 1000, Looks: []enemy.Look{{Shape: "star"}},
		Script: script.Seq(
			script.MoveTo(fixed.Pixels(1500, 540), second),
			script.Repeat(8,
				script.Ring(needle, 12, script.Turn(20*fixed.Degree, second), script.Then(script.Wait(second), script.Fire(needle))),
				script.Together(script.Beam(lance), script.Wait(3*second)),
				script.Call(func(a script.Actor) { ecs.State[savedBossState](a.World()).Rounds++ }),
			),
			stage.Win,
		),
	}
	counter := ecs.NewPlugin("counter", 1, func(w *ecs.World) { ecs.State[savedBossState](w) })
	rules := gt.Rules(t, gt.NoWaves, boss, counter)
	w := loadFixture(t, "v1-scripted.world", rules, func() *game.World {
		a := gt.From(t, rules, game.Options{Invulnerable: true}, 2)
		a.Spawn("warden", 1800, 300)
		a.Run(10*60 + 30)
		return a.World
	})
	rounds := &ecs.State[savedBossState](w.Engine()).Rounds
	if needles := systems.Of(w.Engine()).Kind("needle").Count(); *rounds != 3 || needles < 12 {
		t.Fatalf("it has played %d rounds, and has %d needles", *rounds, needles)
	}
	for w.Tick() < 40*60 && !w.Won() {
		w.Step()
	}
	if *rounds != 8 || w.Tick()/60 != 25 {
		t.Errorf("it ended in tick %d, after %d rounds", w.Tick(), *rounds)
	}
}
