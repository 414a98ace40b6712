package replayfile

import (
	"errors"
	"reflect"
	"testing"
	"time"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
)

func newWorld(t testing.TB, perPlayer int) (*game.World, *Recorder) {
	rules, err := game.NewRules()
	if err != nil {
		t.Fatal(err)
	}
	w, err := game.New(rules, game.Options{Invulnerable: true})
	if err != nil {
		t.Fatal(err)
	}
	r := NewRecorder(w, perPlayer)
	for e := range game.Endpoint(4) {
		_, _ = w.AddPlayer(e)
	}
	return w, r
}

// second has four players turn four times each. r is nil for no recording.
func second(w *game.World, r *Recorder, step func()) {
	for tick := range 60 {
		if id := wire.PlayerID(tick%15 + 1); id <= 4 {
			_ = w.ApplyKeys(id, wire.Shoot|1<<(tick/15), 0)
		}
		if r == nil {
			step()
			continue
		}
		r.BeginTick()
		step()
		r.EndTick()
	}
}

func TestStoppedGameTakesNoRoom(t *testing.T) {
	w, r := newWorld(t, 0)
	size := len(r.data)
	for i := range 10_000 {
		_ = w.ApplyKeys(1, wire.Keys(i), 0)
		_ = w.SetSkin(2, i%6+1)
		w.SetSpeed(50 + i%100)
	}
	if len(r.data) != size || len(r.held) != 3 {
		t.Errorf("%d bytes became %d, with %d inputs held", size, len(r.data), len(r.held))
	}
}

func TestRecordingAllocatesOnlyToGrow(t *testing.T) {
	w, r := newWorld(t, 0)
	if n := testing.AllocsPerRun(600, func() { second(w, r, func() {}) }); n > 0 {
		t.Errorf("%v allocations a second", n)
	}
	t.Logf("ten minutes hold %d bytes in a buffer of %d", len(r.data), cap(r.data))
}

func TestMemoryIsBounded(t *testing.T) {
	const perPlayer = 256
	for _, written := range []bool{false, true} {
		w, r := newWorld(t, perPlayer)
		var err error
		for range 100 {
			if second(w, r, w.Step); written {
				_, _, err = r.Take()
			}
			if len(r.data) > 4*perPlayer || err != nil {
				t.Fatalf("%d bytes are kept: %v", len(r.data), err)
			}
		}
		if _, last, _ := r.Take(); last == written {
			t.Errorf("written %v, stopped %v", written, last)
		}
		if err := r.Rewind(); err != nil || r.Header().Start.Tick < 80*60 {
			t.Errorf("what is kept starts at tick %d, with %v", r.Header().Start.Tick, err)
		}
	}
}

func TestMemoryIsBoundedWithNoTickToSaveAfter(t *testing.T) {
	w, r := newWorld(t, 256)
	for range 1000 {
		_, _ = w.Fire(1)
	}
	if err := r.Rewind(); !errors.Is(err, ErrMemory) || len(r.data) > 0 {
		t.Errorf("%d bytes are kept, with %v", len(r.data), err)
	}
}

func TestAMatchTooLongForAFileIsStillKeptForACrash(t *testing.T) {
	w, r := newWorld(t, 256)
	r.ticks = MaxTicks
	second(w, r, w.Step)
	if _, last, err := r.Take(); !last || !errors.Is(err, ErrTooLong) {
		t.Errorf("the file goes on: %v", err)
	}
	for range 30 {
		second(w, r, w.Step)
	}
	err := r.Rewind()
	if records, _, cut := r.Take(); err != nil || cut != nil || len(records) == 0 {
		t.Errorf("%d bytes are kept: %v, %v", len(records), err, cut)
	}
}

func TestRecordingStopsAtTheLimitsOfAFile(t *testing.T) {
	for name, nearly := range map[string]func(*Recorder){
		"ticks": func(r *Recorder) { r.ticks = MaxTicks - 10 },
		"bytes": func(r *Recorder) { r.dropped = maxRecords - 30 },
	} {
		w, r := newWorld(t, 0)
		nearly(r)
		second(w, r, w.Step)
		if records, last, err := r.Take(); len(records) == 0 || !last || !errors.Is(err, ErrTooLong) {
			t.Errorf("%s: %d bytes, %v", name, len(records), err)
		}
	}
}

func TestPartialTickIsNotRecordedInSilence(t *testing.T) {
	w, r := newWorld(t, 0)
	w.StepStages(ecs.Players)
	if err := r.Rewind(); err == nil {
		t.Error("no error")
	}
}

func TestHeaderKeepsEveryOption(t *testing.T) {
	want := Header{
		RulesVersion: 3, Plugins: []Plugin{{"wasp", 2}}, Tuning: []Setting{{"ship.size", "[1.5, -2]"}},
		Started: time.Unix(1e9, 0).UTC(), Room: "DEN",
	}
	for field, value := range reflect.ValueOf(&want.Options).Elem().Fields() {
		switch {
		case !field.IsExported():
		case value.CanUint():
			value.SetUint(^uint64(field.Offset))
		case value.CanInt():
			value.SetInt(7)
		case value.Kind() == reflect.Bool:
			value.SetBool(true)
		default:
			value.SetString("boss")
		}
	}
	if got, err := decodeHeader(want.encode()); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}

// BenchmarkRecordedSecond is what every playing room pays for its replay in
// memory: the difference between the two, for a second of four players.
func BenchmarkRecordedSecond(b *testing.B) {
	const ticks = 10 * 60 * 60
	b.Run("recorded", func(b *testing.B) {
		w, r := newWorld(b, 0)
		for b.ReportAllocs(); b.Loop(); {
			if second(w, r, w.Step); w.Tick() == ticks {
				w, r = newWorld(b, 0)
			}
		}
	})
	b.Run("bare", func(b *testing.B) {
		w, r := newWorld(b, 0)
		r.End()
		for b.ReportAllocs(); b.Loop(); {
			if second(w, nil, w.Step); w.Tick() == ticks {
				w, r = newWorld(b, 0)
				r.End()
			}
		}
	})
}
