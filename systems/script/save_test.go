package script_test

import (
	"fmt"
	"strings"
	"testing"

	gt "github.com/sortie-engine/sortie/internal/gametest"
	. "github.com/sortie-engine/sortie/systems/script"
)

func TestAChangedScriptGoesOnFromTheSameStep(t *testing.T) {
	phase := func(steps ...Step) Step { return Until(HealthBelow(1000), steps...) }
	before := Seq(note(1), Wait(5*tick), phase(note(2), Wait(20*tick), note(3)))
	for name, c := range map[string]struct {
		after        Step
		want, report string
	}{
		"the same":       {before, "[[3 26]]", ""},
		"another number": {Seq(note(1), Wait(9*tick), phase(note(2), Wait(20*tick), note(4))), "[[4 26]]", ""},
		"gained before":  {Seq(SetLook(0), Fire(dot), note(1), Wait(5*tick), phase(note(2), Wait(20*tick), note(3))), "[[3 26]]", "the same step"},
		"lost before":    {Seq(phase(Wait(20*tick), note(3))), "[[3 26]]", "the same step"},
		"gained on all sides": {
			Seq(SetLook(0), note(1), Wait(5*tick), phase(SetLook(0), note(2), Wait(20*tick), note(3), note(5)), Vanish), "[[3 26] [5 26]]", "the same step",
		},
		"lost the running step": {Seq(note(1), Wait(5*tick), phase(note(2), note(3))), "[[3 11]]", "the nearest step"},
		"another altogether":    {Repeat(1, note(7)), "[[7 11]]", "the nearest step"},
	} {
		old := play(t, before)
		old.Run(10)
		saved, err := old.Save(nil)
		gt.Must(t, err)
		now := play(t, c.after)
		changes, err := now.Load(saved)
		gt.Must(t, err)
		now.Run(30)
		gt.Equal(t, name, fmt.Sprint(now.noted()[2:]), c.want)
		if report := strings.Join(changes, "; "); !strings.Contains(report, c.report) || c.report == "" && report != "" {
			t.Errorf("%s is reported as %q, want %q", name, report, c.report)
		}
	}
}

func TestBranchesKeepTheirPlacesWhenOneIsAdded(t *testing.T) {
	slow, quick := Seq(Wait(30*tick), note(1)), Repeat(2, Wait(8*tick), note(2))
	old := play(t, Together(slow, quick))
	old.Run(10)
	saved, err := old.Save(nil)
	gt.Must(t, err)
	now := play(t, Together(Seq(SetLook(0), note(3)), slow, quick))
	_, err = now.Load(saved)
	gt.Must(t, err)
	now.Run(30)
	gt.Equal(t, "the notes", fmt.Sprint(now.noted()), "[[2 9] [3 11] [2 17] [1 31]]")
}
