package replay_test

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/replay"
	"github.com/sortie-engine/sortie/systems"
)

// meddle makes one input of any sort. Many are not valid, and so not recorded.
func (m *match) meddle() {
	id := wire.PlayerID(ecs.Between(m.rng, 1, 4))
	switch ecs.Between(m.rng, 0, 9) {
	case 0:
		_ = m.RemovePlayer(id)
	case 1, 2:
		_ = m.AddPlayerAs(game.Endpoint(id), id)
	case 3:
		m.SetSpeed(ecs.Between(m.rng, 40, 210))
	case 4:
		_ = m.SetSkin(id, ecs.Between(m.rng, 0, 7))
	case 5:
		_, _ = m.Fire(id)
	default:
		_ = m.ApplyKeys(id, wire.Keys(m.rng.Uint64()), 0)
	}
}

func TestEveryTickOfAnyMatchIsReproduced(t *testing.T) {
	for seed := range uint64(30) {
		o := game.Options{Seed: ^seed, Wave: int(seed % 7), FirstTick: -uint32(seed), FirstEntityID: -uint32(seed)}
		m := newMatch(o, "waves.growth = 0.5\nship.start = [50.5, 70]")
		var hashes []uint64
		for range 400 + seed {
			for ecs.Between(m.rng, 0, 2) == 0 {
				m.meddle()
			}
			hashes = append(hashes, m.play(1).Hash())
		}
		m.meddle()
		r := read(t, m.file())

		p := must(r.Play())
		for tick, want := range hashes {
			if err := p.Step(); err != nil || p.World().Hash() != want {
				t.Fatalf("seed %d, tick %d differs: %v", seed, tick+1, err)
			}
		}
		for range 2 {
			if err := p.Step(); !errors.Is(err, io.EOF) || p.World().Hash() != m.Hash() || p.Ticks() != len(hashes) {
				t.Fatalf("seed %d ends with %v after %d ticks", seed, err, p.Ticks())
			}
		}
		if info := r.Info(); info.Options != o || info.Hash != m.Hash() || info.Ticks != len(hashes) || info.EndsEarly {
			t.Fatalf("seed %d: %+v", seed, info)
		}
	}
}

func TestResultKeepsTheScoresOfThoseWhoLeft(t *testing.T) {
	m := newMatch(game.Options{Seed: 1, Wave: 5, Invulnerable: true}, "waves.min_count = 40\nwaves.max_count = 40").join(2).play(1800)
	want := map[wire.PlayerID]int{}
	for _, id := range []wire.PlayerID{1, 2} {
		ship, _ := m.Ship(id)
		want[id] = ship.Score
	}
	_ = m.RemovePlayer(1)
	result := verify(t, read(t, m.file()))
	if diff := cmp.Diff(want, result.Scores); diff != "" || want[1] == 0 || result.Wave != m.Wave() {
		t.Errorf("wave %d, scores %v: %s", result.Wave, want, diff)
	}
}

func TestNonDeterministicComponentIsCaughtInItsSecond(t *testing.T) {
	type luck struct{ N uint64 }
	dice := ecs.NewPlugin("dice", 1, func(w *ecs.World) {
		lucks := ecs.Register[luck](w)
		w.AddSystem(ecs.System{Name: "dice", Stage: ecs.Players, Run: func(*ecs.Rand) {
			if w.Tick() == 200 {
				lucks.Add(systems.Of(w).Ships()[0].Entity, luck{rand.Uint64()})
			}
		}})
	})
	r := read(t, newMatch(game.Options{}, "", dice).join(1).play(600).file())
	_, err := r.Verify(t.Context(), dice)
	if e, ok := errors.AsType[*replay.MismatchError](err); !ok || e.Second != 4 || e.Tick != 240 || !strings.Contains(e.Error(), "second 4") {
		t.Fatalf("got %v", err)
	}
	p, mismatches := must(r.Play(dice)), 0
	for err := p.Step(); !errors.Is(err, io.EOF); err = p.Step() {
		if err != nil {
			mismatches++
		}
	}
	if p.Ticks() != 600 || mismatches != 7 {
		t.Errorf("stepping on gave %d ticks and %d mismatches", p.Ticks(), mismatches)
	}
}

func TestDifferenceInTheLastPartOfASecondIsCaught(t *testing.T) {
	dice := everyTick("dice", 1, func(w *ecs.World, state *int) {
		if w.Tick() == 61 {
			*state = rand.Int()
		}
	})
	_, err := read(t, newMatch(game.Options{}, "", dice).join(1).play(61).file()).Verify(t.Context(), dice)
	if e, ok := errors.AsType[*replay.MismatchError](err); !ok || e.Second != 2 {
		t.Errorf("got %v", err)
	}
}

func TestFaultySystemIsReported(t *testing.T) {
	faulty := func(fault func()) ecs.Plugin {
		return everyTick("culprit", 1, func(w *ecs.World, _ *int) {
			if w.Tick() == 70 {
				fault()
			}
		})
	}
	r := read(t, newMatch(game.Options{}, "", faulty(func() {})).join(1).play(100).file())
	for want, fault := range map[string]func(){
		"system culprit panicked at tick 70: out of cheese":            func() { panic("out of cheese") },
		"system culprit panicked at tick 70: it called runtime.Goexit": runtime.Goexit,
		"system culprit does not return at tick 70":                    func() { time.Sleep(time.Minute) },
	} {
		synctest.Test(t, func(t *testing.T) {
			_, err := r.Verify(t.Context(), faulty(fault))
			e, ok := errors.AsType[*replay.CrashError](err)
			if !ok || e.Error() != want || (e.Panic != nil) != strings.Contains(e.Stack, "verify_test.go") {
				t.Errorf("got %v, want %s", err, want)
			}
			time.Sleep(time.Minute)
		})
	}
}

func TestSlowMatchIsNoHangAndCanBeStopped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		slow := everyTick("slow", 1, func(*ecs.World, *int) { time.Sleep(3 * time.Second) })
		r := read(t, newMatch(game.Options{}, "", slow).join(1).play(20).file())
		verify(t, r, slow)
		ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second)
		defer cancel()
		if _, err := r.Verify(ctx, slow); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v", err)
		}
		time.Sleep(3 * time.Second)
	})
}
