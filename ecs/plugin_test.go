package ecs_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/sortie-engine/sortie/ecs"
)

func empty(name string, needs ...ecs.Plugin) ecs.Plugin {
	return ecs.NewPlugin(name, 1, func(*ecs.World) {}, needs...)
}

func TestPluginsAreInstalledByNameWithTheirNeedsFirst(t *testing.T) {
	base, need := []ecs.Plugin{empty("z"), empty("y")}, empty("x")
	a, b, c := empty("a"), empty("b", need), empty("c", need)
	for _, list := range [][]ecs.Plugin{{a, b, c}, {c, b, a}, {need, c, a, b, a}} {
		w, err := ecs.New(ecs.Config{}, base, list...)
		if err != nil {
			t.Fatal(err)
		}
		order := ""
		for _, p := range w.Plugins() {
			order += p.Name
		}
		equal(t, "the order", order, "zyaxbc")
	}
}

func TestPluginMistakes(t *testing.T) {
	for want, plugins := range map[string][]ecs.Plugin{
		`two plugins have the Name "a"`:       {empty("a"), empty("a")},
		`a plugin is nil`:                     {nil},
		`plugin "a": one of its Needs is nil`: {empty("a", nil)},
		`the Name "" must be`:                 {empty("")},
		`plugin "a": oops`:                    {ecs.NewPlugin("a", 1, func(*ecs.World) { panic("oops") })},
	} {
		_, err := ecs.New(ecs.Config{}, nil, plugins...)
		says(t, err, want)
	}
}

func TestCheckName(t *testing.T) {
	for name, ok := range map[string]bool{
		"a": true, "boss-2_b": true, strings.Repeat("a", 32): true, strings.Repeat("a", 33): false,
		"": false, "2a": false, "-a": false, "Boss": false, "a.b": false, "a/b": false, "é": false, "a\n": false,
	} {
		equal(t, "accepting "+name, ecs.CheckName(name) == nil, ok)
	}
}

func TestTuneAsksTheConfig(t *testing.T) {
	config := ecs.Config{Tune: func(table string, values any) error {
		if table != "good" {
			return errors.New("no such table")
		}
		values.(*number).N *= 2
		return nil
	}}
	_, err := ecs.New(config, nil, ecs.NewPlugin("a", 1, func(w *ecs.World) {
		equal(t, "the tuned value", ecs.Tune(w, "good", number{4}), number{8})
		ecs.Tune(w, "bad", number{})
	}))
	says(t, err, `plugin "a": no such table`)
}
