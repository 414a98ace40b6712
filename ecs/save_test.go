package ecs_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	arche "github.com/mlange-42/arche/ecs"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
)

func save(t testing.TB, w *ecs.World) []byte {
	t.Helper()
	data, err := w.Save(nil)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

type everything struct {
	Small  [3]int8
	Flag   bool
	Huge   uint64
	Signed int64
	Parts  [2]struct {
		At   fixed.Vec
		Slot [2]uint16
	}
	Other ecs.Entity
	Pick  uint8 `names:"picks,from1"`
}

// churn is a plugin whose future hangs on every order that a world has.
var churn = ecs.NewPlugin("churn", 1, func(w *ecs.World) {
	all, labels, markers := ecs.Register[everything](w), ecs.Register[label](w), ecs.Register[marker](w)
	var sorts []*ecs.Archetype
	for range 5 {
		sorts = append(sorts, w.NewArchetype("twin", all))
	}
	sorts[0].Reserve(2)
	w.SetEntityLimit(40)
	w.AddNames("picks", func() []string { return []string{"a", "b", "b"} })
	sum, events := ecs.State[number](w), ecs.Events[number](w)
	w.AddSystem(ecs.System{Name: "churn", Stage: ecs.Enemies, Run: func(rng *ecs.Rand) {
		for q := w.ArcheQuery(arche.All(all.ID())); q.Next(); {
			sum.N = sum.N*31 + int((*everything)(q.Get(all.ID())).Small[1])
		}
		for _, event := range events.All() {
			sum.N += event.N
		}
		for e, v := range all.All() {
			sum.N = sum.N*31 + e.Slot()
			v.Parts[1].Slot[1]++
			switch ecs.Between(rng, 0, 40) {
			case 0, 1:
				w.Remove(e)
			case 2:
				labels.Add(e, label{uint8(sum.N)})
			case 3:
				markers.Add(e, marker{})
			case 4:
				labels.Remove(e)
			case 5:
				w.SetEntityLimit(ecs.Between(rng, 10, 40))
			}
		}
		if e, ok := sorts[ecs.Between(w.Rand(fmt.Sprint("late", sum.N&3)), 0, 4)].Spawn(); ok {
			n := rng.Uint64()
			*all.Get(e) = everything{Small: [3]int8{1, int8(n)}, Flag: n&1 == 1, Huge: n, Signed: int64(n) >> (n % 64), Other: e, Pick: uint8(n % 4)}
		}
	}})
})

func newChurn(t testing.TB, seed uint64, ticks int) *ecs.World {
	w, err := ecs.New(ecs.Config{Seed: seed, FirstEntityID: math.MaxUint32 - 30}, nil, churn)
	if err != nil {
		t.Fatal(err)
	}
	for range ticks {
		w.Step()
	}
	return w
}

func TestLoadedAndCopiedWorldsGoOnAlike(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	loaded, copied := newChurn(t, 100, 50), newChurn(t, 101, 50) // both are used again and again
	seeds := uint64(60)
	if testing.Short() {
		seeds = 9
	}
	for seed := range seeds {
		w, fresh := newChurn(t, seed/3, rng.IntN(120)), newChurn(t, 102, 0)
		ecs.Events[number](w).Emit(number{int(seed)})
		data := save(t, w)
		for _, into := range []*ecs.World{loaded, fresh} {
			if changes, err := into.Load(data); err != nil || changes != nil {
				t.Fatal(changes, err)
			}
		}
		if err := copied.CopyFrom(w); err != nil {
			t.Fatal(err)
		}
		for tick := range rng.IntN(60) + 2 {
			for i, other := range []*ecs.World{loaded, fresh, copied} {
				if other.Digest() != w.Digest() || !slices.Equal(save(t, other), save(t, w)) {
					t.Fatalf("seed %d: world %d differs after %d ticks", seed, i, tick)
				}
				other.Step()
			}
			w.Step()
		}
	}
}

func TestAWorldThatPanickedCannotBeSavedButCanBeLoadedInto(t *testing.T) {
	y := newToy(t, ecs.Config{})
	e := y.spawn(1)
	data, want := save(t, y.World), y.Digest()
	panicOf(func() { y.tick(func() { y.Remove(e); y.spawn(2); panic("no") }) })
	_, err := y.Save(nil)
	says(t, err, "a system has panicked")
	says(t, newToy(t, ecs.Config{}).CopyFrom(y.World), "a system has panicked")
	_, err = y.Load(data)
	equal(t, "the error", err, nil)
	equal(t, "the digest", y.Digest(), want)
	equal(t, "the running system", y.Running(), "")
	fresh, _ := y.things.Spawn()
	equal(t, "a new entity's number", y.numbers.Get(fresh).N, 0)
	says(t, y.CopyFrom(newChurn(t, 1, 1)), "different plugins")
}

func TestEventsThatHoldPointersAreNeverCarriedInSilence(t *testing.T) {
	y, other := newToy(t, ecs.Config{}), newToy(t, ecs.Config{})
	ecs.Events[struct{ Text string }](y.World).Emit(struct{ Text string }{"kept"})
	equal(t, "the error", other.CopyFrom(y.World), nil)
	other.Step()
	equal(t, "the copied event", ecs.Events[struct{ Text string }](other.World).All()[0].Text, "kept")
	ecs.Events[*toy](y.World).Emit(y)
	says(t, other.CopyFrom(y.World), "*ecs_test.toy, which holds a pointer")
	changes, _ := other.Load(save(t, y.World))
	says(t, changes, "events of type *ecs_test.toy, emitted since the last tick, were dropped: 1")
}

// holding returns a world with one entity for each value.
func holding[T any](names []string, more func(*ecs.World), values ...T) (*ecs.World, func() []T) {
	var a *ecs.Archetype
	w, err := build(func(w *ecs.World) {
		a = w.NewArchetype("holder", ecs.Register[T](w))
		w.AddNames("list", func() []string { return names })
		if more != nil {
			more(w)
		}
	})
	if err != nil {
		panic(err)
	}
	for _, v := range values {
		e, _ := a.Spawn()
		*ecs.Register[T](w).Get(e) = v
	}
	return w, func() (all []T) {
		for _, v := range ecs.Register[T](w).All() {
			all = append(all, *v)
		}
		return all
	}
}

func TestLoadingGoesByTheNamesOfFields(t *testing.T) {
	type boss struct {
		Gone, Kept, Old int32
		Timer           int64
		Grid            [2][2]int16
	}
	old, _ := holding(nil, nil, boss{1, 2, 3, 4, [2][2]int16{{5, 6}, {7, 8}}}, boss{Kept: -300})
	data := save(t, old)
	{
		type boss struct {
			New   int
			Grid  [3][1]int64
			Timer fixed.Duration
			Fresh int32 `was:"Old"`
			Kept  int16
			Later fixed.Vec `save:"optional"`
		}
		w, values := holding[boss](nil, func(w *ecs.World) { ecs.Register[boss](w).SetDefault("holder", boss{New: 9, Kept: 9}) })
		changes, err := w.Load(data)
		equal(t, "the error", err, nil)
		equal(t, "the values", [2]boss(values()), [2]boss{{9, [3][1]int64{{5}, {7}}, 0, 3, 2, fixed.Vec{}}, {New: 9, Kept: -300}})
		equal(t, "the changes", strings.Join(changes, "\n"), `ecs_test.boss.Gone is gone, and was dropped
ecs_test.boss.Timer now counts something else, and has its default
ecs_test.boss.Grid[][] had the lengths [2 2] and has [3 1]: the elements that both have were kept
ecs_test.boss.New is new, and has its default`)
	}
	{
		type chief struct {
			_    struct{} `was:"ecs_test.boss"`
			Kept uint64
		}
		w, values := holding[chief](nil, nil, chief{})
		_, err := w.Load(data)
		says(t, err, "a value of ecs_test.chief.Kept is -300, which its type no longer holds")
		equal(t, "entities after the error", len(values()), 0)
	}
	{
		type moved struct {
			_    struct{} `save:"ecs_test.boss"`
			Kept int16
		}
		w, values := holding[moved](nil, nil)
		_, err := w.Load(data)
		equal(t, "the error", err, nil)
		equal(t, "a value under a fixed name", values()[1].Kept, -300)
		equal(t, "its Go name is in its save", strings.Contains(string(save(t, w)), "moved"), false)
	}
}

func TestLoadingReportsWhatTheProgramGainedAndLost(t *testing.T) {
	y := newToy(t, ecs.Config{}, ecs.NewPlugin("more", 1, func(w *ecs.World) { ecs.State[number](w) }))
	e := y.spawn(1)
	y.labels.Add(y.spawn(2), label{3})
	data := save(t, y.World)

	var things *ecs.Archetype
	w, _ := build(func(w *ecs.World) {
		things = w.NewArchetype("thing", ecs.Register[padded](w), ecs.Register[number](w))
		ecs.State[label](w).L = 7
	})
	changes, err := w.Load(data)
	equal(t, "the error", err, nil)
	equal(t, "things", len(things.Tables()[0].Entities()), 2)
	equal(t, "a number", ecs.Register[number](w).Get(e).N, 1)
	equal(t, "the new state", ecs.State[label](w).L, 7)
	equal(t, "the changes", strings.Join(changes, "\n"), `thing no longer has the component ecs_test.label, which was dropped
thing now has the component ecs_test.padded, at its default
the state ecs_test.number of plugin more is gone, and was dropped
the state ecs_test.label of plugin mine is new, and is as at the start of a match`)

	w, _ = holding[number](nil, nil)
	changes, _ = w.Load(data)
	says(t, changes, "thing is gone, and its entities were dropped: 1")
	equal(t, "a dropped entity is alive", w.Alive(e), false)
}

func TestIndexesFollowTheirNames(t *testing.T) {
	type picks struct {
		Must     int8     `names:"list"`
		Optional [2]uint8 `names:"list,from1,zero"`
	}
	old, _ := holding([]string{"a", "b", "c"}, nil, picks{0, [2]uint8{3, 2}}, picks{Must: 1}, picks{Must: -1})
	w, values := holding[picks]([]string{"c", "x", "a"}, nil)
	changes, err := w.Load(save(t, old))
	equal(t, "the error", err, nil)
	equal(t, "the values", fmt.Sprint(values()), "[{2 [1 0]} {-1 [0 0]}]")
	says(t, changes, `ecs_test.picks.Optional[] is "b", which is no longer among the list, and became 0`)
	says(t, changes, `entities of holder were dropped: their ecs_test.picks.Must is "b"`)

	inState := func(w *ecs.World) { ecs.State[picks](w).Must = 1 }
	old, _ = holding[number]([]string{"a", "b"}, inState)
	w, _ = holding[number]([]string{"a"}, inState)
	_, err = w.Load(save(t, old))
	says(t, err, `the state ecs_test.picks.Must is "b"`)

	w, _ = build(func(w *ecs.World) { ecs.Register[picks](w) })
	_, err = w.Save(nil)
	says(t, err, `indexes the list "list", and no plugin has called AddNames`)
	_, err = build(func(w *ecs.World) {
		ecs.Register[struct {
			N int `names:"list,from2"`
		}](w)
	})
	says(t, err, `the option "from2"`)
}

func TestANoteMendsReportsOrRefuses(t *testing.T) {
	noted := func(factor byte) func(*ecs.World) {
		return func(w *ecs.World) {
			w.AddNote(ecs.Note{Name: "scale", Save: func() []byte { return []byte{factor} }, Load: func(note []byte) ([]string, error) {
				if note == nil {
					return nil, errors.New("there is none")
				}
				for _, n := range ecs.Register[number](w).All() {
					n.N = n.N / int(note[0]) * int(factor)
				}
				return []string{"scaled"}, nil
			}})
		}
	}
	load := func(from, into func(*ecs.World)) string {
		old, _ := holding(nil, from, number{10})
		w, values := holding[number](nil, into)
		changes, err := w.Load(save(t, old))
		return fmt.Sprint(values(), changes, err)
	}
	equal(t, "mended", load(noted(2), noted(3)), "[{15}] [scaled] <nil>")
	equal(t, "refused", load(nil, noted(3)), "[] [] scale: there is none")
	says(t, load(noted(0), noted(3)), "scale: reading its note panicked")
	says(t, load(noted(2), nil), "the note scale is for no plugin")
}

func TestDigestSeesWhatHashDoesNot(t *testing.T) {
	seen := map[ecs.Digest]string{}
	hashes := map[uint64]bool{}
	for name, change := range map[string]func(y *toy, a, b, c ecs.Entity){
		"nothing":          func(*toy, ecs.Entity, ecs.Entity, ecs.Entity) {},
		"an empty table":   func(y *toy, _, _, c ecs.Entity) { y.markers.Add(c, marker{}); y.markers.Remove(c) },
		"an order of rows": func(y *toy, a, _, _ ecs.Entity) { y.markers.Add(a, marker{}); y.markers.Remove(a) },
		"a limit":          func(y *toy, _, _, _ ecs.Entity) { y.SetEntityLimit(5) },
		"a waiting event":  func(y *toy, _, _, _ ecs.Entity) { ecs.Events[number](y.World).Emit(number{}) },
		"a name":           func(y *toy, _, _, _ ecs.Entity) { ecs.State[everything](y.World).Pick = 1 },
	} {
		y := newToy(t, ecs.Config{}, ecs.NewPlugin("state", 1, func(w *ecs.World) { ecs.State[everything](w) }))
		change(y, y.spawn(1), y.spawn(2), y.spawn(3))
		if other, ok := seen[y.Digest()]; ok {
			t.Errorf("%s and %s give the same digest", name, other)
		}
		seen[y.Digest()], hashes[y.Hash()] = name, true
	}
	equal(t, "different hashes", len(hashes), 1)
}

// FuzzLoad has no checksum in its way. What loads must be a world that saves and loads.
func FuzzLoad(f *testing.F) {
	for _, ticks := range []int{0, 3, 60} {
		w := newChurn(f, 1, ticks)
		ecs.Events[number](w).Emit(number{1})
		f.Add(save(f, w))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		w, again := newChurn(t, 2, 5), newChurn(t, 3, 0)
		_, _ = w.Load(data) // an error leaves a world too
		if _, err := again.Load(save(t, w)); err != nil || again.Digest() != w.Digest() {
			t.Fatalf("what was loaded does not survive another save: %v", err)
		}
		w.Step()
	})
}

func TestNoWrongByteBreaksAWorld(t *testing.T) {
	data, refused := save(t, newChurn(t, 1, 12)), 0
	w, again := newChurn(t, 2, 0), newChurn(t, 3, 0)
	for i, right := range data {
		for _, wrong := range []byte{right + 1, right - 1, 0xff} {
			data[i] = wrong
			if _, err := w.Load(data); err != nil {
				refused++
			}
			if _, err := again.Load(save(t, w)); err != nil || again.Digest() != w.Digest() {
				t.Fatalf("with %#x at byte %d, what was loaded does not survive another save: %v", wrong, i, err)
			}
			w.Step()
		}
		data[i] = right
	}
	if refused == 0 {
		t.Error("nothing was refused")
	}
}
