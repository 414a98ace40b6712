package game_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems/enemy"
)

func wanderer(name string, weight int) ecs.Plugin {
	return &enemy.Kind[struct{}]{
		Name: name, Health: 15, Speed: 200 * pps, ShotEvery: fixed.Second, Weight: weight, Looks: gt.Box,
		Move: func(e enemy.Enemy, _ *struct{}) { e.Pos.Y += ecs.Between(e.Rand(), -px, px) },
	}
}

func TestTheOrderOfPluginsDoesNotChangeAMatch(t *testing.T) {
	a, b, c, o := wanderer("a", 50), wanderer("b", 60), wanderer("c", 70), game.Options{Seed: 1}
	want := gt.Rules(t, "", a, b, c)
	hash := play(t, want, o)
	for _, list := range [][]ecs.Plugin{{c, b, a}, {b, a, c, a}} {
		rules := gt.Rules(t, "", list...)
		gt.Equal(t, "the hash", play(t, rules, o), hash)
		gt.Equal(t, "the tuning file", string(rules.Tuning()), string(want.Tuning()))
		gt.Equal(t, "the catalogue", fmt.Sprint(rules.Catalogue()), fmt.Sprint(want.Catalogue()))
	}
	gt.Equal(t, "leaving one out giving the same", play(t, gt.Rules(t, "", a, b), o) == hash, false)
}

func TestAKindThatNeverAppearsChangesNothing(t *testing.T) {
	o := game.Options{Seed: 1}
	gt.Equal(t, "the hash", play(t, gt.Rules(t, "", wanderer("a", 0)), o), play(t, gt.Rules(t, ""), o))
}

func TestEveryTuningKeyChangesTheMatch(t *testing.T) {
	gt.Long(t)
	// Small enough for every number to come into play within a short match.
	const base = `game.field = [700, 500]
		game.margin = 40
		game.entity_limit = 100
		ship.health = 200
		waves = { min_count = 20, max_count = 30, min_interval = 3, max_interval = 4, first = 0.1, top = 10, bottom = 450 }`
	trace := func(rules *game.Rules) (sum uint64) {
		a := gt.From(t, rules, game.Options{Seed: 1}, 0)
		for e := range game.Endpoint(8) {
			_, _ = a.AddPlayer(e) // until the room is full
		}
		a.Player(1).Health = 20
		for second := range 40 {
			for id := range wire.PlayerID(3) {
				a.Hold(id+2, wire.Shoot|wire.Up<<((second/2+int(id))%2))
			}
			if second == 30 {
				for _, s := range a.Game.Ships() {
					s.Health = 0
				}
			}
			for _, s := range a.Game.Ships()[1:] {
				a.Game.Heal(s, 200)
			}
			a.Spawn("rock", 700+second*2, 0)
			a.Run(60)
			sum += a.Hash()
		}
		return sum
	}
	rules := gt.Rules(t, base, gt.Rock)
	want, lines, table := trace(rules), strings.Split(string(rules.Tuning()), "\n"), ""
	for i, line := range lines {
		if strings.HasPrefix(line, "[") {
			table = line
		}
		setting, _, _ := strings.Cut(line, "#")
		key, value, ok := strings.Cut(setting, " = ")
		if !ok || table == "[enemy.rock]" {
			continue
		}
		changed := slices.Clone(lines)
		changed[i] = key + " = " + another(key, strings.TrimSpace(value))
		tuned, err := rules.Tune([]byte(strings.Join(changed, "\n")))
		gt.Must(t, err)
		if trace(tuned) == want {
			t.Errorf("%s %s changes nothing", table, changed[i])
		}
	}
}

// another returns a value that differs from one of a tuning file.
func another(key, value string) string {
	var x, y float64
	if n, _ := fmt.Sscanf(value, "[%g, %g]", &x, &y); n == 2 {
		return fmt.Sprintf("[%g, %g]", x+5, y+5)
	}
	if _, err := fmt.Sscan(value, &x); err != nil {
		return "false"
	}
	switch key {
	case "first_shot", "min_delay":
		return "0.5"
	case "floor":
		return "100"
	case "weight", "margin", "from_wave":
		return fmt.Sprint(x + 10)
	}
	return fmt.Sprint(x + 1)
}

func TestThePrintedTuningReadsBackExactly(t *testing.T) {
	rules := gt.Rules(t, "enemy.fast.frequency = 1.234567\nship.speed = 33.33\nwaves.first = 0.0005")
	again := gt.Rules(t, string(rules.Tuning()))
	gt.Equal(t, "the file", string(again.Tuning()), string(rules.Tuning()))
	gt.Equal(t, "the hash", play(t, again, game.Options{}), play(t, rules, game.Options{}))
}

func TestTuneStartsFromTheDefaultsAndLeavesTheOldRules(t *testing.T) {
	old := gt.Rules(t, "game.seats = 8")
	tuned, err := old.Tune([]byte("ship.speed = 240"))
	gt.Must(t, err)
	gt.Equal(t, "the new seats", tuned.Catalogue().Seats, 4)
	gt.Equal(t, "the new speed", tuned.Catalogue().ShipSpeed, 240*pps)
	gt.Equal(t, "the old speed", old.Catalogue().ShipSpeed, 200*pps)
}

func TestKeysThatContradictEachOtherNameTheLine(t *testing.T) {
	for file, want := range map[string]string{
		"[waves]\n\nmin_count = 7":  `line 3: plugin "game": waves.min_count must not be more than waves.max_count`,
		"waves.max_interval = 5":    `line 1: plugin "game": waves.min_interval must not be more than waves.max_interval`,
		"ship.size = [2000, 30]":    `line 1: plugin "game": ship.size must not be more than game.field`,
		"\ngame.margin = 0":         `line 2: plugin "game": waves.lead must not be more than game.margin`,
		"[game]\nseats = 65":        "line 2: game.seats must be a whole number, 1 to 64, not 65",
		"[enemy.basik]\nspeed = 10": `line 1: unknown table "enemy.basik": did you mean "enemy.basic"?`,
	} {
		_, err := gt.Rules(t, "").Tune([]byte(file))
		gt.Equal(t, "the error", fmt.Sprint(err), want)
	}
}

// FuzzTuning holds that a file is refused, or else prints back and plays.
func FuzzTuning(f *testing.F) {
	rules := gt.Rules(f, "")
	f.Add(rules.Tuning())
	for _, file := range []string{
		"\uFEFF[Enemy.Basic]\r\nSpeed = 240.0", "\xff\xfea\x00=\x001\x00", "ship = { size = [1, 1e2], revive = false }", "[[waves]]\nx = 'y'",
		"game.field = [100, 100]\nship.start = [500000, 1]\nship.speed = 1e6\nship.fire_interval = 0",
		"game.entity_limit = 100\n[waves]\nmin_count = 10_000\nmax_count = 0x2710\ngrowth = 1000\ntop = 5e5\nbottom = 5e5",
		"[enemy.basic]\namplitude = -5e5\nfrequency = 600\nspeed = -1e6\nshot_every = 0.0002\nsize = [10000, 1]",
	} {
		f.Add([]byte(file))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		tuned, err := rules.Tune(file)
		if err != nil {
			if text := err.Error(); !strings.HasPrefix(text, "line ") && !strings.HasPrefix(text, "the file ") || strings.ContainsAny(text, "\x00\x1b\r") {
				t.Fatalf("the error %q names no place, or is not plain text", text)
			}
			return
		}
		again, err := rules.Tune(tuned.Tuning())
		gt.Must(t, err)
		gt.Equal(t, "the file printed again", string(again.Tuning()), string(tuned.Tuning()))
		a := gt.From(t, tuned, game.Options{Wave: 5}, 1)
		a.Hold(1, wire.Shoot|wire.Right)
		a.Run(30)
		a.Snapshot(nil)
	})
}
