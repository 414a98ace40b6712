package ecs_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sortie-engine/sortie/ecs"
)

// logged builds a world whose systems write their names to a log.
func logged(systems ...ecs.System) (*ecs.World, *[]string, error) {
	log := new([]string)
	w, err := build(func(w *ecs.World) {
		for _, s := range systems {
			s.Run = func(*ecs.Rand) { *log = append(*log, s.Name) }
			w.AddSystem(s)
		}
	})
	return w, log, err
}

func TestOrderIsStageThenBeforeAndAfterThenName(t *testing.T) {
	systems := []ecs.System{
		{Name: "a", Stage: ecs.Waves},
		{Name: "b", Stage: ecs.Players, After: []string{"d"}},
		{Name: "c", Stage: ecs.Players},
		{Name: "d", Stage: ecs.Players, After: []string{"z"}, Before: []string{"a"}},
		{Name: "e", Stage: ecs.Players, Before: []string{"c"}},
		{Name: "z", Stage: ecs.Input},
	}
	for range 2 {
		w, log, err := logged(systems...)
		if err != nil {
			t.Fatal(err)
		}
		w.Step()
		equal(t, "the order", strings.Join(*log, ""), "zdbeca")
		for i, s := range w.Systems() {
			equal(t, "the listed system", s.Name, (*log)[i])
		}
		*log = nil
		w.Step(ecs.Waves, ecs.Input)
		equal(t, "the order of two stages", strings.Join(*log, ""), "za")
		slices.Reverse(systems)
	}
}

func TestStagesInOrder(t *testing.T) {
	equal(t, "stages 1 to 9", fmt.Sprintf("%v", []ecs.Stage{1, 2, 3, 4, 5, 6, 7, 8, 9}),
		"[input players missiles enemies waves collisions snapshot broadcast stage 9]")
}

func TestSystemMistakes(t *testing.T) {
	a, b := []string{"a"}, []string{"b"}
	for want, systems := range map[string][]ecs.System{
		`two systems have the Name "a"`:      {{Name: "a", Stage: ecs.Input}, {Name: "a", Stage: ecs.Waves}},
		`system "a" has no Stage`:            {{Name: "a"}},
		`the Name "A b" must be`:             {{Name: "A b", Stage: ecs.Input}},
		`system "a" is ordered against "b"`:  {{Name: "a", Stage: ecs.Input, After: b}},
		`of a, b (stage input) form a cycle`: {{Name: "a", Stage: ecs.Input, After: b}, {Name: "b", Stage: ecs.Input, After: a}},
		`of a (stage waves) form a cycle`:    {{Name: "a", Stage: ecs.Waves, Before: a}},
		`or contradict the order of stages`:  {{Name: "a", Stage: ecs.Input}, {Name: "b", Stage: ecs.Waves, Before: a}},
	} {
		_, _, err := logged(systems...)
		says(t, err, want)
	}
	_, err := build(func(w *ecs.World) { w.AddSystem(ecs.System{Name: "a", Stage: ecs.Input}) })
	says(t, err, `system "a" has no Run`)
}

func TestRunningNamesTheSystemThatPanicked(t *testing.T) {
	y := newToy(t, ecs.Config{})
	y.Step()
	equal(t, "the system between ticks", y.Running(), "")
	says(t, panicOf(func() { y.tick(func() { panic("oops") }) }), "oops")
	equal(t, "the system", y.Running(), "script")
}

func TestStepTimed(t *testing.T) {
	y := newToy(t, ecs.Config{})
	now, report := time.Hour, ""
	y.script = func() { now += time.Second }
	y.StepTimed(func() time.Duration { return now }, func(name string, d time.Duration) { report += fmt.Sprint(name, " ", d) })
	equal(t, "the report", report, "script 1s")
	equal(t, "the tick", y.Tick(), 1)
}
