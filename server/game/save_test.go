package game_test

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/internal/gametest/storm"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/enemy"
)

func save(tb testing.TB, w *game.World) []byte {
	tb.Helper()
	data, err := w.Save(nil)
	gt.Must(tb, err)
	return data
}

// disturb gives a world random inputs for so many ticks, and returns a trace of all that it shows.
func disturb(w *game.World, seed uint64, ticks int) (trace []string) {
	rng := ecs.NewRand(seed, "inputs")
	for tick := range ticks {
		id := wire.PlayerID(ecs.Between(rng, 1, 4))
		switch roll := ecs.Between(rng, 0, 999); {
		case roll < 30:
			_ = w.AddPlayerAs(game.Endpoint(100+id), id)
		case roll < 32:
			_ = w.RemovePlayer(id)
		case roll < 36:
			w.SetSpeed(ecs.Between(rng, 50, 200))
		case roll < 50:
			_, _ = w.Fire(id)
		case roll < 200:
			_ = w.ApplyKeys(id, wire.Keys(rng.Uint64()), uint16(rng.Uint64()))
		}
		w.Step()
		if tick%50 == 0 || len(w.Events()) > 0 {
			trace = append(trace, fmt.Sprint(w.Digest(), w.Events(), w.Endpoints(), len(w.Snapshot(nil))))
		}
	}
	return append(trace, fmt.Sprint(w.Digest(), w.Snapshot(nil)))
}

func TestAMatchSavedAtAnyTickGoesOnAlike(t *testing.T) {
	gt.Long(t)
	t.Run("built-in", func(t *testing.T) { saveAtRandomTicks(t, 16) })
	t.Run("bullets", func(t *testing.T) { saveAtRandomTicks(t, 4, storm.Chaos(50)) })
}

func saveAtRandomTicks(t *testing.T, matches uint64, plugins ...ecs.Plugin) {
	defaults, tuned := gt.Rules(t, "", plugins...), gt.Rules(t, "waves.growth = 3\nship.speed = 333.33", plugins...)
	reused, copied := gt.From(t, tuned, game.Options{}, 3).World, gt.From(t, tuned, game.Options{}, 1).World
	for seed := range matches {
		rng := ecs.NewRand(seed, "test")
		w, err := game.New(tuned, game.Options{
			Seed: rng.Uint64(), Wave: int(seed % 7), Invulnerable: seed%2 == 0, Spawn: []string{"", "tracker"}[seed%3/2],
			FirstTick: math.MaxUint32 - 700, FirstEntityID: math.MaxUint32 - uint32(seed*9),
		})
		gt.Must(t, err)
		disturb(w, seed, ecs.Between(rng, 0, 2500))
		data := save(t, w)
		loaded, changes, err := game.Load(defaults, data)
		gt.Must(t, err)
		more, err := reused.Load(data)
		gt.Must(t, err)
		clone, err := w.Clone()
		gt.Must(t, err)
		gt.Must(t, copied.CopyFrom(w))
		gt.Equal(t, "changes", len(changes)+len(more), 0)
		want := disturb(w, seed+1, 700)
		for name, other := range map[string]*game.World{"loaded": loaded, "reused": reused, "cloned": clone, "copied": copied} {
			if !slices.Equal(disturb(other, seed+1, 700), want) || !slices.Equal(save(t, other), save(t, w)) {
				t.Fatalf("seed %d: the %s world differs", seed, name)
			}
		}
	}
}

func TestGoroutinesCopyFromOneWorldWithoutAllocating(t *testing.T) {
	w := gt.From(t, gt.Rules(t, ""), game.Options{Invulnerable: true}, 4).World
	disturb(w, 1, 2000)
	var group sync.WaitGroup
	var ends [3]ecs.Digest
	for i := range ends {
		group.Go(func() {
			if clone, err := w.Clone(); err == nil {
				disturb(clone, 2, 100)
				ends[i] = clone.Digest()
			}
		})
	}
	group.Wait()
	clone, _ := w.Clone()
	gt.Equal(t, "allocations", testing.AllocsPerRun(20, func() { _ = clone.CopyFrom(w); clone.Step() }), 0)
	disturb(w, 2, 100)
	gt.Equal(t, "the ends", ends, [3]ecs.Digest{w.Digest(), w.Digest(), w.Digest()})
	other := gt.From(t, gt.Rules(t, "ship.speed = 1"), game.Options{}, 0)
	if err := other.CopyFrom(w); err == nil {
		t.Error("a world with other rules was copied")
	}
}

func TestDigestSeesTheKindOfAScheduledEnemy(t *testing.T) {
	schedule := func(kind string) gt.Arena {
		w := gt.From(t, gt.Rules(t, ""), game.Options{}, 1)
		w.Game.Schedule(w.Game.Kind(kind), fixed.Vec{}, fixed.Second)
		return w
	}
	a, b := schedule("basic"), schedule("bomber")
	if a.Hash() != b.Hash() || a.Digest() == b.Digest() {
		t.Errorf("the digests are %v and %v, want only their hashes equal", a.Digest(), b.Digest())
	}
}

func TestASaveLoadsIntoAProgramWithOtherKinds(t *testing.T) {
	looks := []wire.Look{{Shape: "box"}}
	type wasp struct{ Stings int }
	w := gt.From(t, gt.Rules(t, "", wanderer("moth", 0), &enemy.Kind[wasp]{Name: "wasp", Health: 9, Looks: looks, State: wasp{3}}), game.Options{}, 1)
	at := fixed.Pixels(900, 500)
	for _, name := range []string{"moth", "wasp"} {
		w.Game.Kind(name).Spawn(at)
		w.Game.Schedule(w.Game.Kind(name), at, 50*fixed.Millisecond)
	}
	shot, _ := w.Game.FireEnemyMissile(w.Game.Kind("wasp"), at, fixed.Velocity{})
	w.Step()
	{
		type wasp struct{ Anger, Stings int }
		rules := gt.Rules(t, "", wanderer("ant", 0), wanderer("bee", 0), &enemy.Kind[wasp]{Name: "wasp", Health: 9, Looks: looks, State: wasp{7, 0}})
		loaded, changes, err := game.Load(rules, save(t, w.World))
		gt.Must(t, err)
		for _, want := range []string{
			`the plugin "moth" is gone`, `the plugin "ant" is new`, "tuning values are gone: enemy.moth.size",
			"moth is gone, and its entities were dropped: 1", "game_test.wasp.Anger is new", `Kind is "moth", which is no longer among the kinds`,
		} {
			if !strings.Contains(strings.Join(changes, "\n"), want) {
				t.Errorf("the changes %q do not say %q", changes, want)
			}
		}
		for range 10 {
			loaded.Step()
		}
		g := systems.Of(loaded.Engine())
		gt.Equal(t, "the missile's source", g.Kinds()[g.Missile.Get(shot).Source].Name(), "wasp")
		var states []wasp
		for e, state := range ecs.Register[wasp](loaded.Engine()).All() {
			gt.Equal(t, "a wasp's kind", g.KindOf(e).Name(), "wasp")
			states = append(states, *state)
		}
		gt.Equal(t, "the wasps", fmt.Sprint(states), "[{7 3} {7 0}]")
		gt.Equal(t, "entities", len(loaded.Snapshot(nil)), 4)
	}
}

func TestLoadingIntoAWorldKeepsItsRules(t *testing.T) {
	old, err := gt.Rules(t, "").AtVersion(1)
	gt.Must(t, err)
	data := save(t, gt.From(t, old, game.Options{}, 2).World)
	w := gt.From(t, gt.Rules(t, "ship.speed = 500"), game.Options{}, 0)
	changes, err := w.Load(data)
	gt.Must(t, err)
	gt.Equal(t, "the changes", strings.Join(changes, "; "),
		fmt.Sprintf("it was saved under rules version 1, and goes on under version %d; ship.speed was 200, and is 500", game.RulesVersion))
	loaded, _, err := game.Load(w.Rules(), data)
	gt.Must(t, err)
	gt.Equal(t, "the version that the function Load takes", loaded.Rules().Version(), 1)
	_, err = gt.From(t, gt.Rules(t, "game.seats = 1"), game.Options{}, 0).Load(data)
	gt.Equal(t, "the error", fmt.Sprint(err), "cannot load the world: it has player 2, and the rules have 1 seats")
}

func TestADamagedSaveIsRefusedAndChangesNothing(t *testing.T) {
	w := gt.From(t, gt.Rules(t, ""), game.Options{}, 2).World
	data := save(t, w)
	disturb(w, 1, 100)
	want := w.Digest()
	for i := range data {
		flipped := slices.Clone(data)
		flipped[i] ^= 1 << (i % 8)
		for _, damaged := range [][]byte{flipped, data[:i]} {
			if _, err := w.Load(damaged); err == nil {
				t.Fatalf("damage at byte %d went unnoticed", i)
			}
		}
	}
	gt.Equal(t, "the digest", w.Digest(), want)
	data[8]++
	_, err := w.Load(data)
	gt.Says(t, err, "save format 2")
}

// FuzzLoad mends the checksum, to get at what lies behind it.
func FuzzLoad(f *testing.F) {
	rules := gt.Rules(f, "")
	w := gt.From(f, rules, game.Options{Wave: 3}, 2).World
	disturb(w, 1, 300)
	data := save(f, w)
	f.Add(data[:len(data)-crc32.Size])
	f.Fuzz(func(t *testing.T, data []byte) {
		data = binary.LittleEndian.AppendUint32(slices.Clip(data), crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli)))
		if w, _, err := game.Load(rules, data); err == nil {
			_, err = w.Load(save(t, w))
			gt.Must(t, err)
		}
	})
}
